#include "backend/text/legalize.h"

#include "backend/text/passes/align_workgroup_variables.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/pass_array_lengths.h"
#include "backend/text/passes/sign_wrapped_offsets.h"
#include "ir/rewrite.h"
#include "passes/legalize/limit_written_constants.h"
#include "passes/legalize/wrap_signed_arithmetic.h"
#include "passes/optimize/narrow_integers.h"
#include "passes/optimize/remove_dead_code.h"

namespace refract::text {

void FinishLegalizing(ir::Module& module) {
  REFRACT_RUN_PASS(AlignWorkgroupVariables, module);
  REFRACT_RUN_PASS(passes::NarrowIntegers, module);
  REFRACT_RUN_PASS(passes::WrapSignedArithmetic, module);
  REFRACT_RUN_PASS(SignWrappedOffsets, module);
  REFRACT_RUN_PASS(HoistConstantTables, module);
  REFRACT_RUN_PASS(passes::RemoveDeadCode, module);
  REFRACT_RUN_PASS(PassArrayLengths, module);
  REFRACT_RUN_PASS(passes::LimitWrittenConstants, module);
}

}  // namespace refract::text
