#pragma once

#include <absl/functional/function_ref.h>

#include "ir/pass.h"

namespace refract::passes {

// Vulkan lays out a uniform buffer by std140, which pads array elements and matrix columns to 16
// bytes; WGSL does not. Scalars of 8 and 16 bits also need optional features there and in push
// constants. A variable that either rule affects is declared as plain words, and each load computes
// its own offset. Other variables keep their types.
//
//   Before:  %p: ptr<uniform, f32> = access @weights, %i        (an array<f32, 8>)
//            %weight: f32 = load %p
//
//   After:   %row: ptr<uniform, vec4<u32>> = access @weights, <%i / 4>
//            %p: ptr<uniform, u32> = access %row, <%i % 4>
//            %word: u32 = load %p
//            %weight: f32 = bitcast %word
//
// Guarantees: uniform buffers obey std140; they and push constants hold no 8- or 16-bit scalar.
//             The words of push constants are indexed only by constants. No variable grows past
//             its last word, so the host's buffer holds all that is declared.
void ReadUniformsAsWords(ir::Module& module);
inline constexpr ir::Pass kReadUniformsAsWords = {
    .name = "read_uniforms_as_words",
    .run = ReadUniformsAsWords,
    .needs_no =
        ir::kPointerArguments | ir::kBufferCopies | ir::kCheckedIndices | ir::kKernelParameters,
    .adds = ir::kForeignOps | ir::kIndexedValues};

// How a uniform buffer ends if its size is no multiple of 16 bytes: in a whole row, or in one
// member for each word that is left. The second suits a target that does not round a buffer's size
// up.
enum class LastRow : uint8_t { kWhole, kCut };

// Does the same for a target with other rules. `is_rejected` takes the type of each uniform or
// immediate global.
void ReadAsWords(ir::Module& module, absl::FunctionRef<bool(const ir::Type& pointer)> is_rejected,
                 LastRow last_row = LastRow::kWhole);

}  // namespace refract::passes
