#include "host/reflection_json.h"

#include <algorithm>
#include <array>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/concat.h"
#include "base/encoding.h"
#include "host/errors.h"
#include "serial/reflection_fields.h"

namespace refract::host {
namespace {

using Json = nlohmann::json;

// A JSON value, with its path for error messages, such as "entry_points[0].slot".
struct Node {
  void Require(bool holds, const auto&... wanted) const {
    if (!holds) throw UsageError(Concat(path.empty() ? "it" : path, " must ", wanted...));
  }

  Node Member(const char* key) const {
    Require(json.contains(key), "have the key '", key, '\'');
    return {json[key], Concat(path, path.empty() ? "" : ".", key)};
  }

  Node Element(size_t index) const { return {json[index], Concat(path, '[', index, ']')}; }

  const Json& json;
  std::string path;
};

// Reads a value of any type that occurs in reflection.
template <typename T>
void Read(const Node& node, T& value);

void Read(const Node& node, bool& value) {
  node.Require(node.json.is_boolean(), "be true or false");
  value = node.json.get<bool>();
}

void Read(const Node& node, double& value) {
  node.Require(node.json.is_number(), "be a number");
  value = node.json.get<double>();
}

void Read(const Node& node, std::string& value) {
  node.Require(node.json.is_string(), "be a string");
  value = node.json.get<std::string>();
}

void Read(const Node& node, Feature& value) {
  std::string name;
  Read(node, name);
  const std::optional<Feature> feature = FindFeature(name);
  if (!feature) throw UsageError(Concat(node.path, " names the unknown feature '", name, '\''));
  value = *feature;
}

template <typename T>
void Read(const Node& node, std::vector<T>& list) {
  node.Require(node.json.is_array(), "be a list");
  list.resize(node.json.size());
  for (size_t index = 0; index < list.size(); ++index) Read(node.Element(index), list[index]);
}

template <typename T, size_t kCount>
void Read(const Node& node, std::array<T, kCount>& list) {
  node.Require(node.json.is_array() && node.json.size() == kCount, "be a list of ", kCount);
  for (size_t index = 0; index < kCount; ++index) Read(node.Element(index), list[index]);
}

void Read(const Node& node, FeatureSet& features) {
  std::vector<Feature> list;
  Read(node, list);
  for (const Feature feature : list) features.Add(feature);
}

// A missing key is an error if `is_needed`, which says whether ToJson would have written it, given
// the fields read so far.
template <typename T>
void ReadField(const Node& object, const char* key, T& value, bool is_needed) {
  if (is_needed || object.json.contains(key)) Read(object.Member(key), value);
}

template <typename T>
void ReadField(const Node& object, const char* key, std::optional<T>& value, bool /*is_needed*/) {
  if (object.json.contains(key)) Read(object.Member(key), value.emplace());
}

// A binding has no object of its own: its keys are in the enclosing object.
void ReadField(const Node& object, const char* /*key*/, std::optional<Binding>& binding,
               bool /*is_needed*/) {
  if (object.json.contains("binding")) Read(object, binding.emplace());
}

template <typename T>
void Read(const Node& node, T& value) {
  if constexpr (HasFields<T>) {
    node.Require(node.json.is_object(), "be an object");
    VisitFields(value, [&](const char* key, auto& field, auto /*place*/, bool is_in_json) {
      ReadField(node, key, field, is_in_json);
    });
  } else if constexpr (std::is_enum_v<T>) {
    std::string name, known;
    Read(node, name);
    const auto names = NamesOf(value);
    for (const char* other : names) Append(known, known.empty() ? "" : ", ", other);
    const auto found = std::find(names.begin(), names.end(), name);
    node.Require(found != names.end(), "be one of: ", known);
    value = static_cast<T>(found - names.begin());
  } else {
    constexpr uint64_t kMost = std::numeric_limits<T>::max();
    node.Require(node.json.is_number_unsigned() && node.json.get<uint64_t>() <= kMost,
                 "be a whole number from 0 to ", kMost);
    value = node.json.get<T>();
  }
}

Json Parse(std::string_view text) {
  if (IsUtf16(text)) throw UsageError(std::string(kUtf16Message));
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();  // It starts with "[the exception's id] ".
    throw UsageError(std::string(message.substr(message.find(' ') + 1)));
  }
}

}  // namespace

Reflection ParseMslReflection(std::string_view json) {
  const Json parsed = Parse(json);
  const Node root = {parsed, ""};
  const Node version = root.Member("version");
  version.Require(version.json == kJsonVersion, "be ", kJsonVersion);
  const Node target = root.Member("target");
  target.Require(target.json == "msl", "be 'msl'");
  Reflection reflection;
  Read(root, reflection);
  return reflection;
}

}  // namespace refract::host
