#include "frontend/wgsl/check/stage_io.h"

#include <array>
#include <utility>
#include <vector>

#include "base/sort.h"
#include "base/word_index.h"
#include "frontend/wgsl/check/attributes.h"

namespace refract::wgsl {
namespace {

using ir::kF32, ir::kU32;
using Role = ir::OutputRole;

constexpr uint8_t kCompute = StageBit(Stage::kCompute);
constexpr uint8_t kVertex = StageBit(Stage::kVertex);
constexpr uint8_t kFragment = StageBit(Stage::kFragment);
constexpr uint32_t kMaxClipDistances = 8;

// If a row has one lane but its op gives a vector, the value is that vector's linear index. For
// example, global_invocation_index is computed from global_id.
constexpr auto kBuiltinValues = std::to_array<BuiltinValue>({
    {"clip_distances", kF32, 0, 0, {}, kVertex, Role::kClipDistances, Extension::kClipDistances},
    {"frag_depth", kF32, 1, 0, {}, kFragment, Role::kDepth},
    {"front_facing", ir::kBool, 1, kFragment, Op::kFrontFacing},
    {"global_invocation_id", kU32, 3, kCompute, Op::kGlobalId},
    {"global_invocation_index", kU32, 1, kCompute, Op::kGlobalId},
    {"instance_index", kU32, 1, kVertex, Op::kInstanceIndex},
    {"local_invocation_id", kU32, 3, kCompute, Op::kLocalId},
    {"local_invocation_index", kU32, 1, kCompute, Op::kLocalIndex},
    {"num_subgroups", kU32, 1, kCompute, Op::kSubgroupCount, 0, {}, Extension::kSubgroups},
    {"num_workgroups", kU32, 3, kCompute, Op::kWorkgroupCount},
    {"position", kF32, 4, kFragment, Op::kFragmentPosition, kVertex, Role::kPosition},
    {"primitive_index", kU32, 1, kFragment, Op::kPrimitiveIndex, 0, {}, Extension::kPrimitiveIndex},
    {"sample_index", kU32, 1, kFragment, Op::kSampleIndex},
    {"sample_mask", kU32, 1, kFragment, Op::kSampleMask, kFragment, Role::kSampleMask},
    {"subgroup_id", kU32, 1, kCompute, Op::kSubgroupId, 0, {}, Extension::kSubgroups},
    {"subgroup_invocation_id",
     kU32,
     1,
     kCompute | kFragment,
     Op::kSubgroupLane,
     0,
     {},
     Extension::kSubgroups},
    {"subgroup_size",
     kU32,
     1,
     kCompute | kFragment,
     Op::kSubgroupSize,
     0,
     {},
     Extension::kSubgroups},
    {"vertex_index", kU32, 1, kVertex, Op::kVertexIndex},
    {"workgroup_id", kU32, 3, kCompute, Op::kWorkgroupId},
    {"workgroup_index", kU32, 1, kCompute, Op::kWorkgroupId},
});
constexpr auto kBuiltinValueNames = ColumnOf(kBuiltinValues, &BuiltinValue::name);

// In the order of ir::Interpolation and ir::Sampling.
constexpr auto kInterpolations = std::to_array<std::string_view>({"perspective", "linear", "flat"});
constexpr auto kSamplings = std::to_array<std::string_view>({"center", "centroid", "sample"});
constexpr auto kFlatSamplings = std::to_array<std::string_view>({"first", "either"});
constexpr auto kDepthModes = std::to_array<std::string_view>({"less", "greater"});

void CheckBuiltinType(Context& context, const BuiltinValue& builtin, TypeId type, Span span) {
  if (builtin.lanes != 0) {
    const TypeId wanted = context.types.Vector(builtin.scalar, builtin.lanes);
    if (type == wanted) return;
    context.Fail(kTypeMismatch, span, "'", builtin.name, "' must be of type ",
                 context.Quote(wanted), ", not ", context.Quote(type));
  }
  const ir::Type array = context.types[type];
  if (!array.is_array() || array.element != builtin.scalar || !context.rules[type].constructible ||
      array.count > kMaxClipDistances) {
    context.Fail(span, "'", builtin.name, "' must be an array of at most ", kMaxClipDistances,
                 " 'f32', not ", context.Quote(type));
  }
}

void CheckBuiltin(Context& context, const Attribute& attribute, StageDatum& datum) {
  const std::span<const ExpressionId> words = context.ast[attribute.arguments];
  const BuiltinValue& builtin =
      kBuiltinValues[CheckWord(context, words[0], "built-in value", kBuiltinValueNames)];
  if (builtin.extension) context.Require(*builtin.extension, attribute.span, builtin.name);
  CheckBuiltinType(context, builtin, datum.type, attribute.span);
  datum.builtin = &builtin;
  datum.varying.role = builtin.role;
  if (words.size() == 1) return;
  if (builtin.role != Role::kDepth) context.Fail(attribute.span, "only 'frag_depth' takes a mode");
  datum.varying.role = CheckWord(context, words[1], "depth mode", kDepthModes) == 0
                           ? Role::kDepthLess
                           : Role::kDepthGreater;
}

void CheckInterpolation(Context& context, const Attribute& attribute, ir::Varying& varying) {
  const std::span<const ExpressionId> words = context.ast[attribute.arguments];
  varying.interpolation = static_cast<ir::Interpolation>(
      CheckWord(context, words[0], "interpolation type", kInterpolations));
  if (words.size() == 1) return;
  if (varying.interpolation == ir::Interpolation::kFlat) {
    // We always use the first vertex, which is also valid for `either`.
    CheckWord(context, words[1], "flat sampling", kFlatSamplings);
  } else {
    varying.sampling =
        static_cast<ir::Sampling>(CheckWord(context, words[1], "sampling", kSamplings));
  }
}

void CheckLocation(Context& context, List<Attribute> attributes, StageDatum& datum) {
  const auto location = CheckIntegerAttribute(context, attributes, AttributeKind::kLocation);
  if (!location) {
    Forbid(context, attributes, AttributeKind::kInterpolate, "needs @location");
    Forbid(context, attributes, AttributeKind::kBlendSource, "needs @location");
    return;
  }

  const ir::Type type = context.types[datum.type];
  if (!(type.is_scalar() || type.is_vector()) || type.of_bools()) {
    context.Fail(location->span, "@location is for numbers and vectors of them, not ",
                 context.Quote(datum.type));
  }
  if (type.bits == 64) {
    context.Fail(location->span, "@location cannot pass 64-bit numbers such as ",
                 context.Quote(datum.type));
  }
  datum.has_location = true;
  datum.varying.location = location->number;
  if (const Attribute* interpolate = context.ast.Find(attributes, AttributeKind::kInterpolate)) {
    CheckInterpolation(context, *interpolate, datum.varying);
  }
  if (const auto source = CheckIntegerAttribute(context, attributes, AttributeKind::kBlendSource)) {
    context.Require(Extension::kDualSourceBlending, source->span, "@blend_src");
    if (source->number > 1) context.Fail(source->span, "@blend_src must be 0 or 1");
    if (location->number != 0) context.Fail(source->span, "@blend_src needs @location(0)");
    datum.varying.blend_source = source->number;
  }
}

void CheckBlendSources(Context& context, std::span<const StageDatum* const> located) {
  const ir::Varying& first = located.front()->varying;
  const ir::Varying& last = located.back()->varying;
  if (located.size() != 2 || !first.blend_source || !last.blend_source ||
      first.blend_source == last.blend_source) {
    context.Fail(
        located.back()->span,
        "dual-source blending needs one @blend_src(0), one @blend_src(1) and no other location");
  }
  if (located[0]->type != located[1]->type) {
    context.Fail(located[1]->span, "both blend sources must have the same type");
  }
}

}  // namespace

StageDatum CheckStageDatum(Context& context, const Variable& variable, TypeId type) {
  StageDatum datum = {.name = variable.name, .span = variable.span, .type = type};
  CheckLocation(context, variable.attributes, datum);
  if (const Attribute* builtin = context.ast.Find(variable.attributes, AttributeKind::kBuiltin)) {
    CheckBuiltin(context, *builtin, datum);
  }
  if (datum.varying.role != Role::kPosition) {
    Forbid(context, variable.attributes, AttributeKind::kInvariant,
           "is only for @builtin(position)");
  }
  datum.varying.invariant = context.ast.Find(variable.attributes, AttributeKind::kInvariant);
  return datum;
}

void CheckLocations(Context& context, std::span<const StageDatum> data) {
  std::vector<const StageDatum*> located;
  bool blends = false;
  for (const StageDatum& datum : data) {
    if (datum.has_location) located.push_back(&datum);
    blends |= datum.varying.blend_source.has_value();
  }
  if (blends) return CheckBlendSources(context, located);
  Sort(located, [](const StageDatum* a, const StageDatum* b) {
    return std::pair(a->varying.location, a) < std::pair(b->varying.location, b);
  });
  for (size_t i = 1; i < located.size(); ++i) {
    const uint32_t location = located[i]->varying.location;
    if (location != located[i - 1]->varying.location) continue;
    context.FailWithNote(located[i]->span, Concat("location ", location, " is used twice"),
                         located[i - 1]->span, "its first use is here");
  }
}

}  // namespace refract::wgsl
