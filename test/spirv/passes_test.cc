#include "backend/common/interface.h"
#include "backend/spirv/adapt_varyings.h"
#include "backend/spirv/emulate_demotion.h"
#include "backend/spirv/hint_unrolling.h"
#include "backend/spirv/inline_workgroup_size.h"
#include "backend/spirv/kernel_interface.h"
#include "backend/spirv/read_uniforms_as_words.h"
#include "backend/spirv/spill_indexed_values.h"
#include "backend/spirv/split_buffer_copies.h"
#include "backend/spirv/swizzle_bgra_texels.h"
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
