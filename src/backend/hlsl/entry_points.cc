// Direct3D links a vertex stage to a fragment stage by where their values are packed, and DXC packs
// them in order of declaration. So both stages list the position first, then the locations in
// ascending order, and then whatever the other stage lacks.

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>
#include <vector>

#include "backend/hlsl/dialect.h"
#include "backend/hlsl/spellings.h"
#include "backend/text/size_macros.h"
#include "base/sort.h"
#include "ir/op_table.h"
#include "ir/typing.h"
#include "passes/legalize/flatten_workgroups.h"

namespace refract::hlsl {
namespace {

using ir::OutputRole;

constexpr uint32_t kMaxInvocations = 1024;
constexpr uint32_t kMaxWorkgroupDepth = 64;
constexpr uint32_t kMaxTargets = 8;
constexpr uint32_t kLanesInRegister = 4;

// Returns the entry point's inputs or outputs in the order of its signature. If `first` has any
// locations, those go before the others.
std::vector<GlobalId> VaryingsOf(const text::Context& context, const ir::EntryPoint& entry,
                                 Space space, std::span<const uint32_t> first = {}) {
  const ir::Module& module = context.module;
  std::vector<GlobalId> varyings;
  for (const GlobalId id : context.summaries[entry.function].globals) {
    if (module.types[module[id].type].space == space) varyings.push_back(id);
  }
  SortBy(varyings, [&](GlobalId id) {
    const ir::Varying& varying = module[id].varying;
    return std::tuple(varying.role != OutputRole::kPosition, varying.role,
                      std::ranges::count(first, varying.location) == 0, varying.location,
                      varying.blend_source, id);
  });
  return varyings;
}

std::string Interpolation(const ir::Varying& varying) {
  constexpr auto kSamplings = std::to_array<std::string_view>({"", "centroid ", "sample "});
  if (varying.interpolation == ir::Interpolation::kFlat) return "nointerpolation ";
  return Concat(varying.interpolation == ir::Interpolation::kLinear ? "noperspective " : "",
                kSamplings[static_cast<size_t>(varying.sampling)]);
}

std::string OutputSemantic(const ir::Global& global, Stage stage) {
  const ir::Varying& varying = global.varying;
  if (varying.role == OutputRole::kPosition) return "SV_Position";
  if (varying.role == OutputRole::kSampleMask) return "SV_Coverage";
  // We drop a promise about the depth, because it would move SV_Position to the centroid.
  if (IsDepth(varying.role)) return "SV_Depth";
  if (stage == Stage::kVertex) return Concat("TEXCOORD", varying.location);
  if (varying.location >= kMaxTargets) {
    Refuse(DiagnosticCode::kLimit, global.span, "location ", varying.location, " is past the ",
           kMaxTargets, " render targets that Direct3D has");
  }
  return Concat("SV_Target", varying.blend_source.value_or(varying.location));
}

}  // namespace

text::Frame Dialect::BindEntryPoint(const ir::EntryPoint& entry_point) {
  frame_ = {};
  if (entry_point.stage == Stage::kCompute) frame_.head = ComputeAttributes(entry_point);
  if (entry_point.early_tests) frame_.head = "[earlydepthstencil]\n";
  BindInputs(entry_point);
  Append(frame_.head, BindOutputs(entry_point), ' ');
  return std::move(frame_);
}

std::string Dialect::ComputeAttributes(const ir::EntryPoint& entry_point) {
  const auto [x, y, z] = module().WorkgroupSizeOf(entry_point).value_or(std::array{1U, 1U, 1U});
  if (z > kMaxWorkgroupDepth || uint64_t{x} * y > kMaxInvocations / z) {
    Refuse(DiagnosticCode::kLimit, function().span, "a workgroup in Direct3D has at most ",
           kMaxInvocations, " invocations, and at most ", kMaxWorkgroupDepth, " along z");
  }
  const std::string sides = text::WorkgroupSizeText(module(), entry_point, {"", ", ", ", "});
  context_.invocation(Op::kWorkgroupSize) =
      context_.types.Intern(entry_point.is_kernel ? Concat("uint3(", sides, ')')
                                                  : Concat("uint3(", x, "u, ", y, "u, ", z, "u)"));
  const std::string declared =
      passes::HasFlatWorkgroups(module())
          ? text::WorkgroupSizeText(module(), entry_point, {"", " * ", " * "}) + ", 1, 1"
          : sides;
  std::string attributes = Concat("[numthreads(", declared, ")]\n");
  if (const std::optional<int64_t> lanes = module().IntegerOf(entry_point.subgroup_size)) {
    RequireModel(66, "a fixed subgroup size");
    Append(attributes, "[WaveSize(", *lanes, ")]\n");
  }
  return attributes;
}

void Dialect::BindInputs(const ir::EntryPoint& entry_point) {
  const bool is_fragment = entry_point.stage == Stage::kFragment;
  const ir::OpSet built_ins = context_.summaries[entry_point.function].invocation_ops;
  const std::vector<GlobalId> inputs = VaryingsOf(context_, entry_point, Space::kInput);
  if (is_fragment &&
      (!inputs.empty() || built_ins.Has(Op::kFragmentPosition) || entry_point.sample_positions)) {
    BindBuiltIn(entry_point, Op::kFragmentPosition);
  }
  for (const GlobalId id : inputs) {
    const ir::Global& global = module()[id];
    const std::string_view name =
        context_.scope.ClaimOwn(Concat("in_", global.name ? module().names[global.name] : "value"));
    context_.globals[id].text = name;
    frame_.parameters.push_back(Concat(is_fragment ? Interpolation(global.varying) : "",
                                       Declarator(types().Pointee(global.type), name),
                                       " : TEXCOORD", global.varying.location));
  }
  text::ForEachInvocationOp(built_ins - ir::OpSet{Op::kFragmentPosition, Op::kWorkgroupSize},
                            [&](Op op) { BindBuiltIn(entry_point, op); });
}

void Dialect::BindBuiltIn(const ir::EntryPoint& entry_point, Op op) {
  const std::string_view spelling = kSpellings[op].integers;
  if (spelling.empty())
    Refuse(function().span, Concat("HLSL has no built-in input '", ir::Info(op).name, "'"));
  if (op == Op::kBarycentrics || op == Op::kViewIndex) RequireModel(61, spelling);
  if (ir::kSubgroupInputs.Has(op)) {
    context_.types.Require(Feature::kSubgroups, "a subgroup's built-in input");
    context_.invocation(op) = spelling;
    return;
  }
  context_.invocation(op) = context_.scope.ClaimOwn(ir::Info(op).name);
  const bool is_at_sample = op == Op::kFragmentPosition && entry_point.sample_positions;
  frame_.parameters.push_back(Concat(is_at_sample ? "noperspective sample " : "",
                                     NameOf(ir::ResultType(module(), nullptr, op, {})), ' ',
                                     context_.invocation(op), " : ", spelling));
}

// Defines the struct that the entry point returns, and gives its name, or "void" if there is none.
std::string Dialect::BindOutputs(const ir::EntryPoint& entry_point) {
  const bool is_vertex = entry_point.stage == Stage::kVertex;
  const std::vector<GlobalId> outputs = VaryingsOf(
      context_, entry_point, Space::kOutput,
      is_vertex ? std::span(options_.hlsl_fragment_inputs) : std::span<const uint32_t>());
  if (outputs.empty()) return "void";
  const std::string type = Concat("rf_outputs_", entry_point.target_name);
  const std::string_view variable = context_.scope.ClaimOwn("out");
  frame_.prologue.push_back(Concat(type, ' ', variable, " = (", type, ")0;"));

  std::string clip_members;
  if (module()[outputs.back()].varying.role == OutputRole::kClipDistances)
    clip_members = BindClipDistances(outputs.back(), variable);
  const text::NameScope::Block members(context_.scope);
  std::string body;
  for (const GlobalId id : outputs) {
    const ir::Global& global = module()[id];
    if (global.varying.role == OutputRole::kClipDistances) continue;
    const std::string_view member = context_.scope.ClaimForMember(global.name, "value");
    context_.globals[id].text = context_.types.Intern(Concat(variable, '.', member));
    const bool is_interpolated = is_vertex && global.varying.role == OutputRole::kLocation;
    Append(body, global.varying.invariant ? "  precise " : "  ",
           is_interpolated ? Interpolation(global.varying) : "",
           Declarator(types().Pointee(global.type), member), " : ",
           OutputSemantic(global, entry_point.stage), ";\n");
  }
  context_.types.DefineRecord("struct", type, body + clip_members);
  frame_.exit.push_back(Concat("return ", variable, ';'));
  return type;
}

// HLSL takes clip distances in vectors, so the code writes a local array, which each exit copies.
// Returns the vectors' declarations.
std::string Dialect::BindClipDistances(GlobalId array, std::string_view outputs) {
  const TypeId type = types().Pointee(module()[array].type);
  const std::string_view name = context_.scope.ClaimOwn("clip_distances");
  context_.globals[array].text = name;
  frame_.prologue.push_back(Concat(Declarator(type, name), " = (", NameOf(type), ")0;"));
  std::string members;
  const uint32_t count = types()[type].count;
  for (uint32_t first = 0; first < count; first += kLanesInRegister) {
    const uint32_t lanes = std::min(kLanesInRegister, count - first);
    const std::string_view vector = NameOf(types().Vector(ir::kF32, lanes));
    const uint32_t number = first / kLanesInRegister;
    Append(members, "  ", vector, " rf_clip", number, " : SV_ClipDistance", number, ";\n");
    std::string copy = Concat(outputs, ".rf_clip", number, " = ", vector);
    for (uint32_t lane = 0; lane < lanes; ++lane) {
      Append(copy, lane == 0 ? "(" : ", ", name, '[', first + lane, ']');
    }
    frame_.exit.push_back(copy + ");");
  }
  return members;
}

}  // namespace refract::hlsl
