#include "backend/common/interface.h"
#include "backend/spirv/passes/adapt_varyings.h"
#include "backend/spirv/passes/emulate_demotion.h"
#include "backend/spirv/passes/hint_unrolling.h"
#include "backend/spirv/passes/inline_workgroup_size.h"
#include "backend/spirv/passes/kernel_interface.h"
#include "backend/spirv/passes/read_uniforms_as_words.h"
#include "backend/spirv/passes/spill_indexed_values.h"
#include "backend/spirv/passes/split_buffer_copies.h"
#include "backend/spirv/passes/swizzle_bgra_texels.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

void LowerKernels(ir::Module& module) {
  Interface interface = DescribeInterface(module);
  spirv::LowerKernels(module, {}, interface);
}

const PassFiles kPasses[] = {
    {"adapt_varyings", spirv::AdaptVaryings},
    {"emulate_demotion", spirv::EmulateDemotion},
    {"hint_unrolling", spirv::HintUnrolling},
    {"inline_workgroup_size", spirv::InlineWorkgroupSize},
    {"lower_kernels", LowerKernels},
    {"read_uniforms_as_words", spirv::ReadUniformsAsWords},
    {"spill_indexed_values", spirv::SpillIndexedValues},
    {"split_buffer_copies", spirv::SplitBufferCopies},
    {"swizzle_bgra_texels", spirv::SwizzleBgraTexels},
};

}  // namespace
}  // namespace refract::test
