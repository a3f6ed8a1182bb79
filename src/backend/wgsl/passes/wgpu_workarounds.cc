#include "backend/wgsl/passes/wgpu_workarounds.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "backend/wgsl/uniform_layout.h"
#include "ir/composites.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "passes/workarounds/webgpu_rows.h"

namespace refract::wgsl_writer {
namespace {

bool HasStandardLayout(const ir::Types& types, const ir::Type& pointer) {
  return pointer.space == Space::kUniform && NeedsStandardLayout(types, pointer.element);
}

Value WordsOfHalves(Builder& builder, Value halves, TypeId words) {
  const Value floats =
      builder.Convert(builder.types().WithScalar(builder.TypeOf(halves), ir::kF32), halves);
  return ir::Formula(builder).Build(words, [&](uint32_t word) {
    const Value pair = builder.Swizzle(floats, std::array{2 * word, (2 * word) + 1});
    return builder.Emit(Op::kPack2x16Float, {pair});
  });
}

Value HalvesOfWords(Builder& builder, Value words, TypeId halves) {
  ValueList pairs;
  for (uint32_t word = 0; word < builder.TypeInfo(words).lanes(); ++word) {
    pairs.push_back(builder.Emit(Op::kUnpack2x16Float, {Lane(builder, words, word)}));
  }
  return builder.Convert(halves,
                         builder.Construct(builder.types().WithScalar(halves, ir::kF32), pairs));
}

}  // namespace

bool IfAvoidsStandardLayout(const ir::Module& module, const Options& options) {
  const bool has_kernels = (module.properties & ir::kKernels) != 0;
  return (has_kernels || IsOn(workarounds::kStandardUniformLayout, options)) &&
         std::ranges::any_of(module.globals, [&](GlobalId id) {
           return HasStandardLayout(module.types, module.types[module[id].type]);
         });
}

void AvoidStandardLayout(ir::Module& module) {
  passes::ReadAsWords(
      module, [&](const ir::Type& pointer) { return HasStandardLayout(module.types, pointer); });
}

void AvoidHalfBitcasts(ir::Module& module) {
  ir::ForEach(module, {Op::kBitcast}, [&](Builder& builder, InstId inst) {
    const Value from = builder.function().operand(inst, 0);
    const TypeId to = builder.TypeOf(inst);
    const bool from_halves = module.types.ScalarOf(builder.TypeOf(from)) == ir::kF16;
    const bool to_halves = module.types.ScalarOf(to) == ir::kF16;
    const TypeId other = from_halves ? to : builder.TypeOf(from);
    if (from_halves == to_halves || module.types[other].bits != 32) return;
    const TypeId words = module.types.UnsignedLike(other);
    builder.function().Replace(
        inst, from_halves ? builder.Bitcast(to, WordsOfHalves(builder, from, words))
                          : HalvesOfWords(builder, builder.Bitcast(words, from), to));
  });
}

}  // namespace refract::wgsl_writer
