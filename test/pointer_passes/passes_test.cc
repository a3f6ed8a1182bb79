#include <vector>

#include "backend/common/interface.h"
#include "backend/spirv/kernel_interface.h"
#include "passes/emulate_int64.h"
#include "passes/fold_constants.h"
#include "passes/narrow_integers.h"
#include "passes/promote_locals.h"
#include "passes/remove_dead_code.h"
#include "passes/resolve_generic_space.h"
#include "passes/resolve_pointers.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

using Pass = std::function<void(ir::Module&)>;

// For the passes that leave their litter to others.
Pass Tidied(const Pass& pass) {
  return [pass](ir::Module& module) {
    pass(module);
    passes::FoldConstants(module);
    passes::RemoveDeadCode(module);
  };
}

Pass ResolvePointersWith(passes::PointerOptions options) {
  return Tidied([options](ir::Module& module) {
    std::vector<passes::BufferIdentity> identities;
    passes::ResolvePointers(module, options, identities);
  });
}

void LowerKernels(ir::Module& module) {
  Interface interface = DescribeInterface(module);
  spirv::LowerKernels(module, {}, interface);
}

const PassFiles kPasses[] = {
    {"emulate_int64", Tidied(passes::EmulateInt64)},
    {"fold_constants", passes::FoldConstants},
    {"lower_kernels", LowerKernels},
    {"narrow_integers", Tidied(passes::NarrowIntegers)},
    {"promote_locals", passes::PromoteLocals},
    {"resolve_generic_space", passes::ResolveGenericSpace},
    {"resolve_pointers", ResolvePointersWith({})},
    {"resolve_pointers_past_budget", ResolvePointersWith({.budget = 0})},
    {"resolve_pointers_to_words", ResolvePointersWith({.features = {}})},
};

}  // namespace
}  // namespace refract::test
