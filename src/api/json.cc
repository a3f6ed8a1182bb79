// Reflection, layouts and diagnostics as JSON.

#include <array>
#include <nlohmann/json.hpp>
#include <optional>
#include <type_traits>
#include <vector>

#include "api/layout_fields.h"
#include "base/concat.h"
#include "refract/diagnostic.h"
#include "refract/reflection.h"
#include "serial/reflection_fields.h"

namespace refract {
namespace {

using Json = nlohmann::ordered_json;
using Bytes = std::vector<uint8_t>;

// Each in the order of its enum.
constexpr std::array kTargets = {"spirv",  "spvasm", "msl",  "opencl", "ir",
                                 "object", "wgsl",   "hlsl", "glsl"};
constexpr std::array kSeverities = {"error", "warning", "note"};

template <typename Names, typename Enum>
const char* NameIn(const Names& names, Enum value) {
  return names.at(static_cast<size_t>(value));
}

template <typename Items>
Json DescribeAll(const Items& items);

// Describe takes any value that reflection holds.
template <typename T>
Json Describe(const T& value);
template <typename T>
Json Describe(const std::vector<T>& list) {
  return DescribeAll(list);
}
Json Describe(FeatureSet features) { return DescribeAll(features.List()); }
Json Describe(Feature feature) { return FeatureName(feature); }

template <typename T>
void AddField(Json& object, const char* key, const T& value) {
  if (key == kFlattened) {
    object.update(Describe(value));
  } else {
    object[key] = Describe(value);
  }
}

template <typename T>
void AddField(Json& object, const char* key, const std::optional<T>& value) {
  if (value) AddField(object, key, *value);
}

// AppendBytes prints these.
void AddField(Json& /*object*/, const char* /*key*/, const Bytes& /*bytes*/) {}

template <typename T>
Json Describe(const T& value) {
  if constexpr (HasFields<T>) {
    Json object = Json::object();
    VisitFields(value, [&](const char* key, const auto& field, auto /*place*/, bool is_in_json) {
      if (is_in_json) AddField(object, key, field);
    });
    return object;
  } else if constexpr (std::is_enum_v<T>) {
    return NameIn(NamesOf(value), value);
  } else {
    return value;
  }
}

Json Describe(const Diagnostic& diagnostic) {
  Json json = {{"severity", NameIn(kSeverities, diagnostic.severity)},
               {"code", CodeName(diagnostic.code)},
               {"message", diagnostic.message}};
  if (!diagnostic.detail.empty()) json["detail"] = diagnostic.detail;
  if (!diagnostic.file.empty()) json["file"] = diagnostic.file;
  if (diagnostic.line != 0) {
    json.update({{"line", diagnostic.line},
                 {"column", diagnostic.column},
                 {"length", diagnostic.length},
                 {"source_line", diagnostic.source_line},
                 {"end_line", diagnostic.end_line},
                 {"end_column", diagnostic.end_column}});
  }
  return json;
}

template <typename Items>
Json DescribeAll(const Items& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(Describe(item));
  return list;
}

// A source or a path need not be UTF-8, but JSON must be.
std::string Print(const Json& json) {
  return json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

// Appends a list of bytes to a printed JSON object, on one line. As JSON nodes the bytes would take
// 16 times as much memory, and a line each.
void AppendBytes(std::string& object, std::string_view key, std::span<const uint8_t> bytes) {
  constexpr std::string_view kEnd = "\n}\n";
  object.resize(object.size() - kEnd.size());
  Append(object, ",\n  \"", key, "\": [");
  for (const uint8_t byte : bytes) {
    object += std::to_string(byte);
    object += ',';
  }
  if (!bytes.empty()) object.pop_back();
  object += ']';
  object += kEnd;
}

}  // namespace

std::string ToJson(const Reflection& reflection, Target target) {
  Json json = {{"version", kJsonVersion}, {"target", NameIn(kTargets, target)}};
  json.update(Describe(reflection));
  std::string text = Print(json);
  VisitFields(reflection,
              [&]<typename T>(const char* key, const T& field, auto /*place*/, bool is_in_json) {
                if constexpr (std::is_same_v<T, Bytes>) {
                  if (is_in_json) AppendBytes(text, key, field);
                }
              });
  return text;
}

std::string ToJson(const PipelineLayout& layout) {
  return Print({{"version", kJsonVersion},
                {"entries", DescribeAll(layout.entries)},
                {"diagnostics", DescribeAll(layout.diagnostics)},
                {"ok", layout.ok}});
}

std::string ToJson(std::span<const Diagnostic> diagnostics) {
  return Print({{"version", kJsonVersion}, {"diagnostics", DescribeAll(diagnostics)}});
}

}  // namespace refract
