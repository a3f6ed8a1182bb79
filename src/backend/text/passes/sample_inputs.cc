#include "backend/text/passes/sample_inputs.h"

#include <array>
#include <vector>

#include "backend/text/passes/polyfills.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"

namespace refract::text {
namespace {

void MovePositionToSample(Builder& b, InstId inst, std::string_view position_in_pixel) {
  const Value at = b.Emit(Op::kFragmentPosition);
  const Value pixel = b.Emit(Op::kFloor, {b.Swizzle(at, std::array{0U, 1U})});
  const Value offset =
      CallIntrinsic(b, position_in_pixel, b.TypeOf(pixel), {b.Emit(Op::kSampleIndex)});
  b.function().Replace(inst, b.Construct(b.TypeOf(at), {b.Emit(Op::kAdd, {pixel, offset}),
                                                        b.Swizzle(at, std::array{2U, 3U})}));
}

void NarrowMaskToSample(Builder& b, InstId inst) {
  const Value bit = b.Emit(Op::kShl, {b.U32(1), b.Emit(Op::kSampleIndex)});
  b.function().Replace(inst, b.Emit(Op::kAnd, {b.Emit(Op::kSampleMask), bit}));
}

}  // namespace

void MoveInputsToSamples(ir::Module& module, std::string_view position_in_pixel) {
  std::vector<ir::FunctionId> roots;
  for (const ir::EntryPoint& entry : module.entry_points) {
    if (entry.sample_positions) roots.push_back(entry.function);
  }
  if (roots.empty()) return;
  for (const ir::FunctionId id : ir::CallGraph(module).From(roots).functions) {
    if (!position_in_pixel.empty()) {
      ir::ForEach(module, module[id], {Op::kFragmentPosition}, [&](Builder& b, InstId inst) {
        MovePositionToSample(b, inst, position_in_pixel);
      });
    }
    ir::ForEach(module, module[id], {Op::kSampleMask}, NarrowMaskToSample);
  }
}

}  // namespace refract::text
