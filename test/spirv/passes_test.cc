#include "backend/common/describe_interface.h"
#include "backend/spirv/passes/adapt_varyings.h"
#include "backend/spirv/passes/assign_slots.h"
#include "backend/spirv/passes/bind_kernel_memory.h"
#include "backend/spirv/passes/emulate_demotion.h"
#include "backend/spirv/passes/gather_constant_tables.h"
#include "backend/spirv/passes/hint_unrolling.h"
#include "backend/spirv/passes/inline_workgroup_size.h"
#include "backend/spirv/passes/lay_out_arguments.h"
#include "backend/spirv/passes/read_launch_from_variables.h"
#include "backend/spirv/passes/read_uniforms_as_words.h"
#include "backend/spirv/passes/resolve_kernel_pointers.h"
#include "backend/spirv/passes/specialize_workgroup_size.h"
#include "backend/spirv/passes/spill_indexed_values.h"
#include "backend/spirv/passes/split_buffer_copies.h"
#include "backend/spirv/passes/swizzle_bgra_texels.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

auto With(void (*pass)(ir::Module&, const Options&), const Options& options) {
  return [=](ir::Module& module) { pass(module, options); };
}

const PassFiles kPasses[] = {
    {"adapt_varyings", spirv::AdaptVaryings},
    {"emulate_demotion", spirv::EmulateDemotion},
    {"hint_unrolling", spirv::HintUnrolling},
    {"inline_workgroup_size", spirv::InlineWorkgroupSize},
    {"assign_slots", With(spirv::AssignSlots, {.bindings = {{{0, 1}, {2, 3}}}})},
    {"bind_kernel_memory", spirv::BindKernelMemory},
    {"describe_interface", With(DescribeInterface, {})},
    {"gather_constant_tables", spirv::GatherConstantTables},
    {"lay_out_arguments", spirv::LayOutArguments},
    {"read_launch_from_variables", With(spirv::ReadLaunchFromVariables, {.split_launches = true})},
    {"resolve_kernel_pointers", With(spirv::ResolveKernelPointers, {})},
    {"specialize_workgroup_size", spirv::SpecializeWorkgroupSize},
    {"read_uniforms_as_words", spirv::ReadUniformsAsWords},
    {"spill_indexed_values", spirv::SpillIndexedValues},
    {"split_buffer_copies", spirv::SplitBufferCopies},
    {"swizzle_bgra_texels", spirv::SwizzleBgraTexels},
};

}  // namespace
}  // namespace refract::test
