#include "tools/refract/flag_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "base/concat.h"
#include "host/build.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::tool {
namespace {

[[noreturn]] void Reject(std::string_view text, std::string_view choices) {
  throw host::UsageError(Concat("expected ", choices, ", found '", text, '\''));
}

template <typename Choice>
void AddChoices(std::string_view text, std::vector<Choice>& choices) {
  do {
    std::string_view item = host::Trim(host::TakeUntil(text, ','));
    const bool is_on = !host::Consume(item, "-");
    if (is_on) host::Consume(item, "+");
    choices.push_back({std::string(item), is_on});
  } while (!text.empty());
}

}  // namespace

Language ParseLanguage(std::string_view text) {
  if (text == "wgsl") return Language::kWgsl;
  if (text == "wesl") return Language::kWesl;
  if (text == "opencl" || text == "cl") return Language::kOpenCl;
  if (text == "msl" || text == "metal") return Language::kMsl;
  if (text == "spirv") return Language::kSpirv;
  if (text == "object") return Language::kObject;
  Reject(text, "wgsl, wesl, opencl, spirv, msl or object");
}

VulkanVersion ParseEnvironment(std::string_view text) {
  if (text == "vulkan1.1") return VulkanVersion::k1_1;
  if (text == "vulkan1.2") return VulkanVersion::k1_2;
  if (text == "vulkan1.3") return VulkanVersion::k1_3;
  Reject(text, "vulkan1.1, vulkan1.2 or vulkan1.3");
}

MetalPlatform ParseMetalPlatform(std::string_view text) {
  if (text == "macos") return MetalPlatform::kMacOs;
  if (text == "ios") return MetalPlatform::kIos;
  Reject(text, "macos or ios");
}

PointerMode ParsePointerMode(std::string_view text) {
  if (text == "auto") return PointerMode::kAuto;
  if (text == "descriptors") return PointerMode::kDescriptors;
  if (text == "addresses") return PointerMode::kAddresses;
  Reject(text, "auto, descriptors or addresses");
}

Optimization ParseOptimization(std::string_view text) {
  if (text == "0") return Optimization::kNone;
  if (text == "1") return Optimization::kDefault;
  if (text == "2") return Optimization::kFull;
  Reject(text, "0, 1 or 2");
}

uint32_t ParseMslVersion(std::string_view text) {
  constexpr std::array kVersions = {"2.3", "2.4", "3.0", "3.1", "3.2", "4.0", "4.1"};
  if (std::ranges::count(kVersions, text) == 0) Reject(text, "a version of MSL from 2.3 to 4.1");
  return (host::ParseCount(text.substr(0, 1)) * 100) + (host::ParseCount(text.substr(2)) * 10);
}

uint32_t ParseShaderModel(std::string_view text) {
  constexpr std::array kModels = {"6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8"};
  if (std::ranges::count(kModels, text) == 0) Reject(text, "a shader model from 6.0 to 6.8");
  return 60 + host::ParseCount(text.substr(2));
}

std::vector<uint32_t> ParseLocations(std::string_view text) {
  std::vector<uint32_t> locations;
  do {
    locations.push_back(host::ParseCount(host::Trim(host::TakeUntil(text, ','))));
  } while (!text.empty());
  return locations;
}

GlslVersion ParseGlslVersion(std::string_view text) {
  if (text == "300es") return GlslVersion::k300Es;
  if (text == "310es") return GlslVersion::k310Es;
  if (text == "450") return GlslVersion::k450;
  if (text == "auto") return GlslVersion::kAuto;
  Reject(text, "300es, 310es, 450 or auto");
}

void ChangeFeatures(std::string_view text, FeatureSet& features) {
  do {
    std::string_view item = host::Trim(host::TakeUntil(text, ','));
    if (host::Consume(item, "-")) {
      features.Remove(host::ParseFeature(item));
    } else {
      host::Consume(item, "+");
      features.Add(host::ParseFeature(item));
    }
  } while (!text.empty());
}

void ChooseWorkarounds(std::string_view text, std::vector<WorkaroundChoice>& choices) {
  AddChoices(text, choices);
}

void ChooseExtensions(std::string_view text, std::vector<ExtensionChoice>& choices) {
  AddChoices(text, choices);
}

void SetOverride(std::string_view text, std::vector<OverrideValue>& overrides) {
  const host::Assignment assignment = host::ParseAssignment(text);
  const std::string& value = assignment.value;
  std::erase_if(overrides, [&](const OverrideValue& old) { return old.name == assignment.name; });
  overrides.push_back({assignment.name, value == "true"    ? 1
                                        : value == "false" ? 0
                                                           : host::ParseDecimal(value)});
}

void AddDefinition(const std::string& text, Options& options) {
  options.opencl_options.push_back("-D" + text);
  const size_t equals = text.find('=');
  WeslDefinition& definition = options.wesl.definitions.emplace_back();
  definition.name = text.substr(0, equals);
  if (equals != std::string::npos) definition.value = text.substr(equals + 1);
}

void RemoveDefinition(const std::string& name, Options& options) {
  options.opencl_options.push_back("-U" + name);
  std::erase_if(options.wesl.definitions,
                [&](const WeslDefinition& old) { return old.name == name; });
}

WeslPackage ParsePackage(std::string_view text) {
  const std::string_view whole = text;
  const std::string_view name = host::TakeUntil(text, '=');
  if (name.empty() || text.empty()) Reject(whole, "NAME=FOLDER");
  return {std::string(name), std::string(text)};
}

Binding ParseBinding(std::string_view text) {
  if (std::ranges::count(text, ':') != 1) Reject(text, "GROUP:BINDING");
  const uint32_t group = host::ParseCount(host::TakeUntil(text, ':'));
  return {group, host::ParseCount(text)};
}

BindingRemap ParseBindingRemap(std::string_view text) {
  const auto [from, to] = host::ParseAssignment(text);
  const bool has_set = to.find(':') != std::string::npos;
  return {ParseBinding(from), has_set ? ParseBinding(to) : Binding{0, host::ParseCount(to)}};
}

BindingArraySize ParseBindingArraySize(std::string_view text) {
  const auto [binding, count] = host::ParseAssignment(text);
  return {ParseBinding(binding), host::ParseCount(count)};
}

ExternalTexture ParseExternalTexture(std::string_view text) {
  const host::Assignment assignment = host::ParseAssignment(text);
  std::string_view rest = assignment.value;
  const std::string_view second_plane = host::TakeUntil(rest, ',');
  if (rest.empty()) Reject(text, "three bindings, as in 0:0=0:1,0:2");
  return {ParseBinding(assignment.name), ParseBinding(second_plane), ParseBinding(rest)};
}

std::array<uint32_t, 3> ParseInvocation(std::string_view text) {
  std::array<uint32_t, 3> invocation = {};
  std::string_view rest = text;
  for (uint32_t& number : invocation) {
    if (!rest.empty()) number = host::ParseCount(host::TakeUntil(rest, ','));
  }
  if (!rest.empty()) Reject(text, "at most three numbers, such as 12,7");
  return invocation;
}

uint32_t ParseSampleMask(std::string_view text) {
  std::string_view digits = text;
  const int base = host::Consume(digits, "0x") ? 16 : 10;
  uint32_t mask = 0;
  const char* const end = std::to_address(digits.end());
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, mask, base);
  if (error != std::errc() || stop != end) Reject(text, "a mask of 32 bits, such as 5 or 0x5");
  return mask;
}

VertexBuffer ParseVertexBuffer(std::string_view text) {
  const host::Assignment assignment = host::ParseAssignment(text);
  std::string_view rest = assignment.value;
  VertexBuffer buffer = {.binding = ParseBinding(assignment.name),
                         .stride = host::ParseCount(host::TakeUntil(rest, ',')),
                         .per_instance = host::Consume(rest, "instance,")};
  do {
    std::string_view item = host::TakeUntil(rest, ',');
    if (std::ranges::count(item, ':') != 2) Reject(item, "LOCATION:FORMAT:OFFSET");
    buffer.attributes.push_back({.location = host::ParseCount(host::TakeUntil(item, ':')),
                                 .format = std::string(host::TakeUntil(item, ':')),
                                 .offset = host::ParseCount(item)});
  } while (!rest.empty());
  return buffer;
}

}  // namespace refract::tool
