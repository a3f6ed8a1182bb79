#include "backend/spirv/adapt_varyings.h"
#include "backend/spirv/emulate_demotion.h"
#include "backend/spirv/hint_unrolling.h"
#include "backend/spirv/inline_workgroup_size.h"
#include "backend/spirv/read_uniforms_as_words.h"
#include "backend/spirv/spill_indexed_values.h"
#include "backend/spirv/split_buffer_copies.h"
#include "backend/spirv/swizzle_bgra_texels.h"
#include "passes/clamp_texture_operands.h"
#include "passes/specialize_pointer_parameters.h"
#include "passes/split_wide_vectors.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

const PassFiles kPasses[] = {
    {"adapt_varyings", spirv::AdaptVaryings},
    {"clamp_texture_operands", passes::ClampTextureOperands},
    {"emulate_demotion", spirv::EmulateDemotion},
    {"hint_unrolling", spirv::HintUnrolling},
    {"inline_workgroup_size", spirv::InlineWorkgroupSize},
    {"read_uniforms_as_words", spirv::ReadUniformsAsWords},
    {"specialize_pointer_parameters", passes::SpecializePointerParameters},
    {"spill_indexed_values", spirv::SpillIndexedValues},
    {"split_buffer_copies", spirv::SplitBufferCopies},
    {"split_wide_vectors", passes::SplitWideVectors},
    {"swizzle_bgra_texels", spirv::SwizzleBgraTexels},
};

}  // namespace
}  // namespace refract::test
