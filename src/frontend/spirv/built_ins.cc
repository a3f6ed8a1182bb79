#include <algorithm>
#include <array>

#include "frontend/spirv/stage_io.h"

namespace refract::spirv_reader {
namespace {

using enum Stage;

struct BuiltInInput {
  Word built_in;
  Op op;
  std::optional<Stage> stage;  // Absent if several stages have it.
};

constexpr BuiltInInput kInputs[] = {
    {spv::BuiltInGlobalInvocationId, Op::kGlobalId, kCompute},
    {spv::BuiltInLocalInvocationId, Op::kLocalId, kCompute},
    {spv::BuiltInLocalInvocationIndex, Op::kLocalIndex, kCompute},
    {spv::BuiltInWorkgroupId, Op::kWorkgroupId, kCompute},
    {spv::BuiltInNumWorkgroups, Op::kWorkgroupCount, kCompute},
    {spv::BuiltInSubgroupId, Op::kSubgroupId, kCompute},
    {spv::BuiltInNumSubgroups, Op::kSubgroupCount, kCompute},
    {spv::BuiltInSubgroupSize, Op::kSubgroupSize},
    {spv::BuiltInSubgroupLocalInvocationId, Op::kSubgroupLane},
    {spv::BuiltInVertexIndex, Op::kVertexIndex, kVertex},
    {spv::BuiltInInstanceIndex, Op::kInstanceIndex, kVertex},
    {spv::BuiltInBaseVertex, Op::kBaseVertex, kVertex},
    {spv::BuiltInBaseInstance, Op::kBaseInstance, kVertex},
    {spv::BuiltInFragCoord, Op::kFragmentPosition, kFragment},
    {spv::BuiltInFrontFacing, Op::kFrontFacing, kFragment},
    {spv::BuiltInPointCoord, Op::kPointCoordinates, kFragment},
    {spv::BuiltInPrimitiveId, Op::kPrimitiveIndex, kFragment},
    {spv::BuiltInSampleId, Op::kSampleIndex, kFragment},
    {spv::BuiltInSamplePosition, Op::kSampleIndex, kFragment},
    {spv::BuiltInSampleMask, Op::kSampleMask, kFragment},
    {spv::BuiltInBaryCoordKHR, Op::kBarycentrics, kFragment},
    {spv::BuiltInViewIndex, Op::kViewIndex},
};

}  // namespace

Value ReadBuiltIn(Translator& t, const Variable& variable) {
  const Word built_in = variable.decorations.built_in.value();
  const TypeId type = t.context().types.ValueType(*variable.type);
  if (const Value mask = SubgroupMask(t, built_in)) return t.As(type, mask);
  const auto* input = std::ranges::find(kInputs, built_in, &BuiltInInput::built_in);
  if (input == std::end(kInputs)) {
    t.inst().Unsupported("the built-in input ", Spell(Kind::kBuiltIn, built_in));
  }
  if ((input->stage && input->stage != t.stage()) ||
      (input->op == Op::kViewIndex && t.stage() == kCompute)) {
    t.inst().Reject("this stage has no ", Spell(Kind::kBuiltIn, built_in));
  }
  if (input->op == Op::kBarycentrics &&
      (variable.decorations.centroid || variable.decorations.sample)) {
    t.inst().Unsupported("BaryCoordKHR at the centroid or at a sample");
  }
  Value value = t.Apply(input->op, {});
  if (built_in == spv::BuiltInSamplePosition) {
    // To read the index makes the stage run for each sample, and so gives it the sample's position.
    value =
        t.Apply(Op::kFract, {t.Swizzle(t.Apply(Op::kFragmentPosition, {}), std::array{0U, 1U})});
  }
  t.Named(variable.decorations.name, value);
  if (input->op != Op::kSampleMask || !t.types()[type].is_array()) return t.As(type, value);

  // The mask is an array of words, and no device has samples past the first word.
  ValueList words = {t.As(t.types()[type].element, value)};
  t.context().Spend(t.types()[type].count, t.inst());
  words.resize(t.types()[type].count, t.Like(words[0], 0));
  return t.Assemble(type, words);
}

}  // namespace refract::spirv_reader
