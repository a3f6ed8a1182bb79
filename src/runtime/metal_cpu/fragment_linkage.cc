#include "runtime/metal_cpu/fragment_linkage.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "base/concat.h"
#include "runtime/metal_cpu/varyings.h"

namespace refract::runtime::metal_cpu {
namespace {

using Source = FragmentInput::Source;
using Interpolation = FragmentInput::Interpolation;
using Sampling = FragmentInput::Sampling;

// One struct often serves both functions, so an input can have an attribute of a vertex output.
constexpr std::pair<std::string_view, Source> kSources[] = {
    {"", Source::kVertexOutput},
    {"point_size", Source::kVertexOutput},
    {"clip_distance", Source::kVertexOutput},
    {"color", Source::kColor},
    {"position", Source::kPosition},
    {"barycentric_coord", Source::kBarycentrics},
    {"front_facing", Source::kFrontFacing},
    {"primitive_id", Source::kPrimitiveId},
    {"amplification_id", Source::kAmplificationId},
    {"sample_id", Source::kSampleId},
    {"sample_mask", Source::kSampleMask},
    {"thread_index_in_quadgroup", Source::kLane},
    {"thread_index_in_simdgroup", Source::kLane},
    {"threads_per_simdgroup", Source::kSimdWidth},
};

// A vertex output is matched to a fragment input by this name.
std::string LinkName(const Varying& varying) {
  const Attribute* user = varying.Find("user");
  return user != nullptr ? Concat("[[user(", user->argument, ")]]") : varying.name;
}

size_t FindVertexOutput(const Function& vertex, const Varying& input) {
  const auto output = std::ranges::find(vertex.outputs, LinkName(input), LinkName);
  if (output == vertex.outputs.end()) {
    throw DriverError(Concat("the fragment function reads ", LinkName(input), ", which '",
                             vertex.name, "' does not write"));
  }
  if (NameOf(output->type) != NameOf(input.type)) {
    throw DriverError(Concat("the fragment function reads ", LinkName(input), " as ",
                             NameOf(input.type), ", but '", vertex.name, "' writes it as ",
                             NameOf(output->type)));
  }
  return static_cast<size_t>(output - vertex.outputs.begin());
}

// Only the fragment function's attributes count. Those of the vertex function have no effect.
void ReadInterpolation(const Varying& varying, FragmentInput& input) {
  if (varying.Find("flat") != nullptr || varying.type.kind != abi::ValueType::Kind::kFloat) {
    input.interpolation = Interpolation::kFlat;
    return;
  }
  for (const auto& [name, argument] : varying.attributes) {
    if (!name.ends_with("_perspective")) continue;
    if (name.ends_with("_no_perspective")) input.interpolation = Interpolation::kLinear;
    if (name.starts_with("centroid_")) input.sampling = Sampling::kCentroid;
    if (name.starts_with("sample_")) input.sampling = Sampling::kSample;
  }
}

// Returns null if nothing is attached where the [[color(n)]] says.
const ColorTarget* FindTarget(const Varying& color, const RenderState& state) {
  const ColorTarget* target = state.FindColor(*color.NumberOf("color"));
  if (target == nullptr || Suits(color.type, target->attachment.format())) return target;
  throw DriverError(Concat("the color '", color.name, "' is a ", NameOf(color.type),
                           ", but its attachment has the format ",
                           target->attachment.format().name));
}

FragmentInput LinkInput(const Function& vertex, const Function& fragment, const Varying& varying,
                        const RenderState& state) {
  const auto* row =
      std::ranges::find(kSources, varying.Meaning(), &std::pair<std::string_view, Source>::first);
  if (row == std::end(kSources)) RefuseVarying(fragment, varying);
  FragmentInput input = {.source = row->second};
  ReadInterpolation(varying, input);
  if (input.source == Source::kVertexOutput) {
    input.index = FindVertexOutput(vertex, varying);
  } else if (input.source == Source::kColor) {
    if (FindTarget(varying, state) == nullptr) {
      throw DriverError(Concat("the color '", varying.name, "' is read, but has no attachment"));
    }
    input.index = *varying.NumberOf("color");
  } else if (varying.Find("post_depth_coverage") != nullptr) {
    input.source = Source::kSampleMaskAfterDepth;
  }
  return input;
}

bool IsSecondSource(const Varying& output) { return output.NumberOf("index") == 1u; }

void LinkColor(const Function& fragment, size_t index, const RenderState& state,
               FragmentLinkage& linkage) {
  const Varying& output = fragment.outputs[index];
  const ColorTarget* target = FindTarget(output, state);
  if (target == nullptr || IsSecondSource(output)) return;
  FragmentLinkage::Color color = {.target = target, .output = index};
  for (size_t other = 0; other < fragment.outputs.size(); ++other) {
    const Varying& second = fragment.outputs[other];
    if (IsSecondSource(second) && second.NumberOf("color") == output.NumberOf("color")) {
      color.second_output = other;
    }
  }
  if (target->state.blends() && output.type.kind != abi::ValueType::Kind::kFloat) {
    throw Unsupported(Concat("Metal cannot blend the format ", target->attachment.format().name));
  }
  if (raster::UsesSecondSource(target->state) && !color.second_output) {
    throw DriverError(
        Concat("the draw blends two sources, but '", fragment.name, "' returns no [[index(1)]]"));
  }
  linkage.colors.push_back(color);
}

}  // namespace

FragmentLinkage Link(const Function& vertex, const Function& fragment, const RenderState& state) {
  FragmentLinkage linkage;
  for (const Varying& varying : fragment.inputs) {
    const FragmentInput input = LinkInput(vertex, fragment, varying, state);
    linkage.inputs.push_back(input);
    linkage.runs_per_sample |= input.sampling == Sampling::kSample ||
                               input.source == Source::kSampleId || input.source == Source::kColor;
  }
  for (size_t index = 0; index < fragment.outputs.size(); ++index) {
    const Varying& output = fragment.outputs[index];
    if (output.Meaning() == "color") {
      LinkColor(fragment, index, state, linkage);
    } else if (output.Meaning() == "sample_mask") {
      linkage.sample_mask = index;
    } else if (output.Meaning() == "depth") {
      using enum FragmentLinkage::DepthPromise;
      const std::string& promise = output.Find("depth")->argument;
      linkage.depth = index;
      linkage.depth_promise = promise == "less" ? kLess : promise == "greater" ? kGreater : kAny;
    } else {
      RefuseVarying(fragment, output);
    }
  }
  return linkage;
}

}  // namespace refract::runtime::metal_cpu
