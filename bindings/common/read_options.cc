#include "bindings/common/read_options.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

#include "base/ascii.h"
#include "base/error.h"

namespace refract::bindings {
namespace {

using Json = nlohmann::ordered_json;
using Names = std::initializer_list<std::string_view>;

constexpr DiagnosticCode kCode = DiagnosticCode::kInvalidOptions;

std::string InSnakeCase(std::string_view key) {
  std::string name;
  for (const char c : key) {
    if (IsUpper(c)) name += '_';
    name += IsUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return name;
}

// One option's value, or a part of it. Each accessor refuses a value of another type.
class Value {
 public:
  Value(std::string_view option, const Json& json) : option_(option), json_(&json) {}

  const Json& json() const { return *json_; }

  bool Flag() const { return Require(json_->is_boolean(), "true or false").get<bool>(); }
  std::string Text() const { return Require(json_->is_string(), "a string").get<std::string>(); }
  double Number() const {
    return json_->is_boolean() ? Flag() : Require(json_->is_number(), "a number").get<double>();
  }
  uint64_t LargeCount() const {
    return Require(json_->is_number_unsigned(), "a whole number from 0").get<uint64_t>();
  }
  uint32_t Count() const {
    return Require(LargeCount() <= UINT32_MAX, "a number below 2^32").get<uint32_t>();
  }
  // The names are in the order of the enum.
  template <typename Enum = size_t>
  Enum OneOf(Names names) const {
    return static_cast<Enum>(Choose(option_, Text(), names));
  }
  // Takes a name such as "2.3", and gives 23.
  uint32_t Version(Names names) const {
    const std::string_view name = names.begin()[OneOf(names)];
    return (10 * (name[0] - '0')) + (name[2] - '0');
  }

  std::vector<Value> Items() const {
    std::vector<Value> items;
    for (const Json& item : Require(json_->is_array(), "a list")) items.emplace_back(option_, item);
    return items;
  }
  std::vector<Value> Items(size_t count) const {
    Require(json_->is_array() && json_->size() == count, Concat("a list of ", count));
    return Items();
  }
  std::vector<std::pair<std::string, Value>> Members() const {
    std::vector<std::pair<std::string, Value>> members;
    for (const auto& item : Require(json_->is_object(), "names with values").items()) {
      members.emplace_back(item.key(), Value(option_, item.value()));
    }
    return members;
  }
  Binding GroupAndBinding() const {
    const std::vector<Value> pair = Items(2);
    return {pair[0].Count(), pair[1].Count()};
  }

 private:
  const Json& Require(bool holds, std::string_view wanted) const {
    if (!holds) Refuse(kCode, {}, option_, ": expected ", wanted, ", found ", json_->dump());
    return *json_;
  }

  std::string_view option_;
  const Json* json_;
};

void SetFeatures(Value value, Options& options) {
  const std::vector<Feature> features = FeatureSet::All().List();
  std::vector<std::string_view> names(features.size());
  std::ranges::transform(features, names.begin(), FeatureName);
  for (const auto& [name, is_present] : value.Members()) {
    const Feature feature = features[Choose("features", name, names)];
    is_present.Flag() ? options.features.Add(feature) : options.features.Remove(feature);
  }
}

// A definition is both a macro of OpenCL C, where a flag is 0 or 1, and a definition of WESL.
void AddDefinitions(Value value, Options& options) {
  for (const auto& [name, given] : value.Members()) {
    const Json& json = given.json();
    const std::string text = json.is_boolean() || json.is_number() ? json.dump() : given.Text();
    const std::string macro = json.is_boolean() ? (given.Flag() ? "1" : "0") : text;
    options.opencl_options.push_back(Concat("-D", name, '=', macro));
    options.wesl.definitions.push_back({name, text});
  }
}

VertexBuffer ReadVertexBuffer(Value value) {
  const std::vector<Value> parts = value.Items(4);
  VertexBuffer buffer = {parts[0].GroupAndBinding(), parts[1].Count(),
                         parts[2].OneOf<bool>({"vertex", "instance"})};
  for (const Value attribute : parts[3].Items()) {
    const std::vector<Value> fields = attribute.Items(3);
    buffer.attributes.push_back({fields[0].Count(), fields[1].Text(), fields[2].Count()});
  }
  return buffer;
}

bool* FindFlag(std::string_view name, Options& options) {
  const std::pair<std::string_view, bool*> flags[] = {
      {"check_bounds", &options.safety.check_bounds},
      {"zero_workgroup_memory", &options.safety.zero_workgroup_memory},
      {"bound_loops", &options.safety.bound_loops},
      {"guard_arithmetic", &options.safety.guard_arithmetic},
      {"source_lines", &options.source_lines},
      {"validate", &options.validate},
      {"split_launches", &options.split_launches},
      {"msl_argument_buffers", &options.msl_argument_buffers},
      {"write_point_size", &options.write_point_size},
      {"msl_demote_doubles", &options.msl_demote_doubles},
      {"msl_precise_functions", &options.msl_precise_functions},
      {"msl_zero_global_offset", &options.msl_zero_global_offset},
      {"require_conditions", &options.wesl.require_conditions},
      {"keep_overrides", &options.keep_overrides},
      {"strip", &options.strip},
      {"sanitize", &options.sanitize}};
  for (const auto& [known, flag] : flags) {
    if (known == name) return flag;
  }
  return nullptr;
}

// This function and the next return false if they do not know the name.
bool SetSingle(std::string_view name, Value value, Options& options) {
  if (bool* const flag = FindFlag(name, options)) {
    *flag = value.Flag();
  } else if (name == "target") {
    options.target = value.OneOf<Target>(
        {"spirv", "spvasm", "msl", "opencl", "ir", "object", "wgsl", "hlsl", "glsl"});
  } else if (name == "entry_point") {
    options.entry_point = value.Text();
  } else if (name == "optimization") {
    options.optimization = value.OneOf<Optimization>({"none", "default", "full"});
  } else if (name == "warnings") {
    options.warnings = value.OneOf<Warnings>({"on", "off", "as_errors"});
  } else if (name == "work_budget") {
    options.work_budget = value.LargeCount();
  } else if (name == "vulkan") {
    options.vulkan = value.OneOf<VulkanVersion>({"1.1", "1.2", "1.3"});
  } else if (name == "pointers") {
    options.pointers = value.OneOf<PointerMode>({"descriptors", "addresses", "auto"});
  } else if (name == "msl_version") {
    options.msl_version = 10 * value.Version({"2.3", "2.4", "3.0", "3.1", "3.2", "4.0", "4.1"});
  } else if (name == "metal_platform") {
    options.metal_platform = value.OneOf<MetalPlatform>({"unnamed", "macos", "ios"});
  } else if (name == "msl_arguments_slot") {
    options.msl_arguments_slot = value.Count();
  } else if (name == "msl_immediate_slot") {
    options.msl_immediate_slot = value.Count();
  } else if (name == "shader_model") {
    options.shader_model =
        value.Version({"6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8"});
  } else if (name == "glsl_version") {
    options.glsl_version = value.OneOf<GlslVersion>({"300es", "310es", "450", "auto"});
  } else if (name == "sample_mask") {
    options.sample_mask = value.Count();
  } else if (name == "depth_range") {
    options.depth_range = value.GroupAndBinding();
  } else if (name == "print_at") {
    const std::vector<Value> place = value.Items(3);
    options.print_at = {place[0].Count(), place[1].Count(), place[2].Count()};
  } else {
    return false;
  }
  return true;
}

bool SetSeveral(std::string_view name, Value value, Options& options) {
  if (name == "features") {
    SetFeatures(value, options);
  } else if (name == "definitions") {
    AddDefinitions(value, options);
  } else if (name == "overrides") {
    for (const auto& [key, item] : value.Members())
      options.overrides.push_back({key, item.Number()});
  } else if (name == "workarounds") {
    for (const auto& [key, item] : value.Members())
      options.workarounds.push_back({key, item.Flag()});
  } else if (name == "extensions") {
    for (const auto& [key, item] : value.Members())
      options.extensions.push_back({key, item.Flag()});
  } else if (name == "binding_array_sizes") {
    for (const Value item : value.Items()) {
      const std::vector<Value> pair = item.Items(2);
      options.binding_array_sizes.push_back({pair[0].GroupAndBinding(), pair[1].Count()});
    }
  } else if (name == "hlsl_fragment_inputs") {
    for (const Value item : value.Items()) options.hlsl_fragment_inputs.push_back(item.Count());
  } else if (name == "packages") {
    for (const auto& [key, item] : value.Members())
      options.wesl.packages.push_back({key, item.Text()});
  } else if (name == "opencl_options") {
    for (const Value word : value.Items()) options.opencl_options.push_back(word.Text());
  } else if (name == "bindings") {
    for (const Value item : value.Items()) {
      const std::vector<Value> pair = item.Items(2);
      options.bindings.push_back({pair[0].GroupAndBinding(), pair[1].GroupAndBinding()});
    }
  } else if (name == "external_textures") {
    for (const Value item : value.Items()) {
      const std::vector<Value> parts = item.Items(3);
      options.external_textures.push_back(
          {parts[0].GroupAndBinding(), parts[1].GroupAndBinding(), parts[2].GroupAndBinding()});
    }
  } else if (name == "vertex_buffers") {
    for (const Value item : value.Items()) options.vertex_buffers.push_back(ReadVertexBuffer(item));
  } else {
    return false;
  }
  return true;
}

}  // namespace

size_t Choose(std::string_view option, std::string_view text,
              std::span<const std::string_view> choices) {
  std::string listed;
  for (size_t index = 0; index < choices.size(); ++index) {
    if (choices[index] == text) return index;
    Append(listed, index == 0 ? "" : ", ", choices[index]);
  }
  Refuse(kCode, {}, option, ": expected one of ", listed, "; found '", text, '\'');
}

Options ReadOptions(std::string_view json) {
  const Json object = Json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (object.is_discarded()) {
    Refuse(kCode, {}, "an option has a number that is not finite, or text that is not Unicode");
  }
  Options options;
  for (const auto& [key, member] : Value("options", object).Members()) {
    if (member.json().is_null()) continue;
    const std::string name = InSnakeCase(key);
    const Value value(key, member.json());
    if (!SetSingle(name, value, options) && !SetSeveral(name, value, options)) {
      Refuse(kCode, {}, "there is no option '", key, '\'');
    }
  }
  return options;
}

}  // namespace refract::bindings
