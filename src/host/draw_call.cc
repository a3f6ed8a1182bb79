#include "host/draw_call.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/concat.h"
#include "host/errors.h"
#include "host/text.h"
#include "host/value_list.h"
#include "platform/files.h"

namespace refract::host {
namespace {

using runtime::BlendFactor;
using runtime::BlendOperation;
using runtime::StencilOperation;
using Names = std::span<const std::string_view>;

// No device has more color frames than this.
constexpr uint32_t kMaxFrames = 8;

// Each table is in the order of its enum. The names are WebGPU's, except for the topologies.
constexpr auto kTopologies = std::to_array<std::string_view>(
    {"triangles", "points", "lines", "line-strip", "triangle-strip"});
constexpr auto kWebGpuTopologies =
    std::to_array<std::string_view>({"triangle-list", "point-list", "line-list"});
constexpr auto kCulls = std::to_array<std::string_view>({"none", "front", "back"});
constexpr auto kWindings = std::to_array<std::string_view>({"ccw", "cw"});
constexpr auto kBooleans = std::to_array<std::string_view>({"false", "true"});
constexpr auto kComparisons = std::to_array<std::string_view>(
    {"never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"});
constexpr auto kStencilOperations = std::to_array<std::string_view>(
    {"keep", "zero", "replace", "increment-clamp", "decrement-clamp", "invert", "increment-wrap",
     "decrement-wrap"});
constexpr auto kFactors = std::to_array<std::string_view>(
    {"zero", "one", "src", "one-minus-src", "src-alpha", "one-minus-src-alpha", "dst",
     "one-minus-dst", "dst-alpha", "one-minus-dst-alpha", "src-alpha-saturated", "constant",
     "one-minus-constant", "src1", "one-minus-src1", "src1-alpha", "one-minus-src1-alpha"});
constexpr auto kBlendOperations =
    std::to_array<std::string_view>({"add", "subtract", "reverse-subtract", "min", "max"});

template <typename Enum>
Enum Choose(std::string_view word, Names names) {
  const auto found = std::ranges::find(names, word);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  std::string message = "expected ";
  for (const std::string_view name : names)
    Append(message, name == names.front() ? "" : name == names.back() ? " or " : ", ", name);
  throw UsageError(Concat(message, ", found '", word, '\''));
}

[[noreturn]] void RefuseKey(std::string_view key, std::string_view known) {
  throw UsageError(Concat("unknown key '", key, "'; there are ", known));
}

// Returns the numbers of a list that has one of the two lengths. `form` describes it.
std::vector<double> Numbers(std::string_view text, ScalarType type, std::string_view form,
                            size_t length = 1, size_t other_length = 0) {
  const ValueList list = ParseValueList(text);
  std::vector<double> numbers;
  for (const Literal& literal : list.values) {
    const Scalar value = literal.As(type);
    numbers.push_back(value.is_float() ? value.AsFloat() : static_cast<double>(value.AsInteger()));
  }
  if (list.open_ended || numbers.empty() ||
      (numbers.size() != length && numbers.size() != other_length) ||
      !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
    throw UsageError(Concat("expected ", form, ", found '", text, '\''));
  }
  return numbers;
}

template <typename Number>
Number OneNumber(std::string_view text, ScalarType type) {
  return static_cast<Number>(Numbers(text, type, "one number").front());
}

runtime::Viewport ParseViewport(std::string_view text) {
  std::vector<double> numbers =
      Numbers(text, ScalarType::kF32, "X,Y,WIDTH,HEIGHT[,MIN_DEPTH,MAX_DEPTH]", 4, 6);
  numbers.insert(numbers.end(), {0, 1});
  const auto at = [&](size_t index) { return static_cast<float>(numbers[index]); };
  if (at(2) <= 0 || at(3) <= 0) throw UsageError("a viewport's width and height must be above 0");
  if (at(4) < 0 || at(4) > at(5) || at(5) > 1) {
    throw UsageError("a viewport's depths must be from 0 to 1, and the lesser comes first");
  }
  return {at(0), at(1), at(2), at(3), at(4), at(5)};
}

runtime::Scissor ParseScissor(std::string_view text) {
  const std::vector<double> numbers = Numbers(text, ScalarType::kU32, "X,Y,WIDTH,HEIGHT", 4);
  const auto at = [&](size_t index) { return static_cast<uint32_t>(numbers[index]); };
  if (at(2) == 0 || at(3) == 0) throw UsageError("a scissor's width and height must be above 0");
  return {at(0), at(1), at(2), at(3)};
}

// Takes "SOURCE,DESTINATION[,OPERATION]".
runtime::BlendEquation ParseEquation(std::string_view text) {
  if (text.find(',') == std::string_view::npos) {
    throw UsageError(Concat("expected two factors, as in src-alpha,one, found '", text, '\''));
  }
  runtime::BlendEquation equation;
  equation.source = Choose<BlendFactor>(TakeUntil(text, ','), kFactors);
  equation.destination = Choose<BlendFactor>(TakeUntil(text, ','), kFactors);
  if (!text.empty()) equation.operation = Choose<BlendOperation>(text, kBlendOperations);
  if (equation.operation >= BlendOperation::kMin &&
      (equation.source != BlendFactor::kOne || equation.destination != BlendFactor::kOne)) {
    throw UsageError(Concat('\'', text, "' ignores the factors, so write one,one,", text));
  }
  return equation;
}

uint8_t ParseChannels(std::string_view text) {
  constexpr std::string_view kChannels = "rgba";
  uint8_t mask = 0;
  if (text == "none") return mask;
  if (text.find_first_not_of(kChannels) != std::string_view::npos) {
    throw UsageError(Concat("expected some of the letters rgba, or none, found '", text, '\''));
  }
  for (const char channel : text) mask |= 1U << kChannels.find(channel);
  return mask;
}

template <typename Set>
void ForEachSetting(std::string_view text, const Set& set) {
  if (text.empty()) throw UsageError("expected KEY=VALUE, found nothing");
  while (!text.empty()) {
    const Assignment setting = ParseAssignment(TakeWord(text));
    set(setting.name, setting.value);
  }
}

}  // namespace

ShaderName ShaderName::Parse(std::string_view text, const std::string& folder) {
  const std::string whole(text);
  if (LanguageOfPath(whole)) return {.path = platform::JoinPath(folder, whole)};
  const size_t colon = whole.rfind(':');
  const std::string file = whole.substr(0, colon);
  if (colon == std::string::npos || file.find('.') == std::string::npos) {
    return {.entry_point = whole};
  }
  return {platform::JoinPath(folder, file), whole.substr(colon + 1)};
}

DrawCall DrawCall::Of(std::string_view vertex, std::string_view fragment,
                      const std::string& folder) {
  DrawCall draw = {.vertex = ShaderName::Parse(vertex, folder)};
  if (!fragment.empty()) draw.fragment = ShaderName::Parse(fragment, folder);
  if (draw.vertex.entry_point.empty() || (draw.fragment && draw.fragment->entry_point.empty())) {
    throw UsageError("each stage of a draw needs its entry point, as ENTRY or FILE:ENTRY");
  }
  return draw;
}

void DrawCall::Set(std::string_view key, std::string_view value) {
  if (key == "vertices") {
    vertices = ParseCount(value);
  } else if (key == "instances") {
    instances = ParseCount(value);
  } else if (key == "first-vertex") {
    first_vertex = ParseCount(value);
  } else if (key == "first-instance") {
    first_instance = ParseCount(value);
  } else if (key == "base-vertex") {
    base_vertex = OneNumber<int32_t>(value, ScalarType::kI32);
  } else if (key == "topology") {
    const bool is_webgpus = std::ranges::count(kWebGpuTopologies, value) != 0;
    state.topology =
        Choose<runtime::Topology>(value, is_webgpus ? Names(kWebGpuTopologies) : kTopologies);
  } else if (key == "cull") {
    state.cull = Choose<runtime::Cull>(value, kCulls);
  } else if (key == "front") {
    state.front_is_clockwise = Choose<bool>(value, kWindings);
  } else if (key == "viewport") {
    state.viewport = ParseViewport(value);
  } else if (key == "scissor") {
    state.scissor = ParseScissor(value);
  } else {
    RefuseKey(key,
              "vertices, instances, first-vertex, first-instance, base-vertex, topology, cull, "
              "front, viewport and scissor");
  }
}

void DrawCall::SetDepth(std::string_view text) {
  sets_depth = true;
  ForEachSetting(text, [&](std::string_view key, std::string_view value) {
    if (key == "compare") {
      state.depth.compare = Choose<runtime::Comparison>(value, kComparisons);
    } else if (key == "write") {
      state.depth.writes = Choose<bool>(value, kBooleans);
    } else if (key == "bias") {
      state.depth.bias = OneNumber<int32_t>(value, ScalarType::kI32);
    } else if (key == "slope-bias") {
      state.depth.slope_bias = OneNumber<float>(value, ScalarType::kF32);
    } else {
      RefuseKey(key, "compare, write, bias and slope-bias");
    }
  });
}

void DrawCall::SetStencil(std::string_view text) {
  sets_stencil = true;
  runtime::StencilState& stencil = state.stencil;
  std::vector faces = {&stencil.front, &stencil.back};
  std::string_view rest = text;
  if (const std::string_view side = TakeWord(rest); side == "front" || side == "back") {
    faces = {side == "front" ? &stencil.front : &stencil.back};
    text = rest;
  }
  ForEachSetting(text, [&](std::string_view key, std::string_view value) {
    if (key == "compare") {
      for (auto* face : faces) face->compare = Choose<runtime::Comparison>(value, kComparisons);
    } else if (key == "pass" || key == "fail" || key == "depth-fail") {
      for (auto* face : faces) {
        (key == "pass"   ? face->pass
         : key == "fail" ? face->fail
                         : face->depth_fail) = Choose<StencilOperation>(value, kStencilOperations);
      }
    } else if (key == "reference" || key == "read-mask" || key == "write-mask") {
      if (faces.size() == 1) throw UsageError(Concat("both faces have the same '", key, '\''));
      (key == "reference"   ? stencil.reference
       : key == "read-mask" ? stencil.read_mask
                            : stencil.write_mask) = OneNumber<uint8_t>(value, ScalarType::kU8);
    } else {
      RefuseKey(key, "compare, pass, fail, depth-fail, reference, read-mask and write-mask");
    }
  });
}

void DrawCall::SetBlend(std::string_view text) {
  state.colors.resize(kMaxFrames);
  std::span<runtime::ColorState> frames = state.colors;
  if (Consume(text, "frame:")) {
    const uint32_t location = ParseCount(TakeWord(text));
    if (location >= kMaxFrames)
      throw UsageError(Concat("the last frame is frame:", kMaxFrames - 1));
    frames = frames.subspan(location, 1);
    blended_frames.insert(location);
  }
  ForEachSetting(text, [&](std::string_view key, std::string_view value) {
    if (key == "color" || key == "alpha") {
      sets_equation = true;
      for (auto& frame : frames)
        (key == "color" ? frame.color : frame.alpha) = ParseEquation(value);
    } else if (key == "write") {
      for (auto& frame : frames) frame.write_mask = ParseChannels(value);
    } else if (key == "constant") {
      if (frames.size() == 1) throw UsageError("all frames have the same 'constant'");
      std::ranges::transform(Numbers(value, ScalarType::kF32, "R,G,B,A", 4),
                             state.blend_constant.begin(),
                             [](double number) { return static_cast<float>(number); });
    } else {
      RefuseKey(key, "color, alpha, constant and write");
    }
  });
}

void DrawCall::AddAttributes(std::string_view text) {
  AttributeBuffer buffer = ParseAttributeBuffer(text);
  if (std::ranges::count(buffers, buffer.name, &AttributeBuffer::name) != 0) {
    throw UsageError(Concat("there is already a vertex buffer called '", buffer.name, '\''));
  }
  buffers.push_back(std::move(buffer));
}

void DrawCall::Apply(std::string_view text) {
  std::string_view rest = text;
  const std::string_view name = TakeWord(rest);
  if (name == "depth") return SetDepth(rest);
  if (name == "stencil") return SetStencil(rest);
  if (name == "blend") return SetBlend(rest);
  if (name == "attributes") return AddAttributes(rest);
  ForEachSetting(text, [&](std::string_view key, std::string_view value) { Set(key, value); });
}

}  // namespace refract::host
