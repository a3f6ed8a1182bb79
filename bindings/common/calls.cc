#include "bindings/common/calls.h"

#include <array>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "base/encoding.h"
#include "base/language.h"
#include "bindings/common/read_options.h"

namespace refract::bindings {
namespace {

// Each in the order of its enum.
constexpr auto kLanguages =
    std::to_array<std::string_view>({"wgsl", "opencl", "msl", "object", "wesl", "spirv"});
constexpr std::array kStatuses = {"ok",          "rejected",       "invalid_options",
                                  "unavailable", "internal_error", "out_of_memory",
                                  "cancelled"};

}  // namespace

Source SourceOf(const Unit& unit) {
  const auto language = static_cast<Language>(Choose("language", unit.language, kLanguages));
  if (language == Language::kObject || language == Language::kSpirv) {
    return {language, unit.name, unit.text};
  }
  return {language, unit.name,
          IsWgslOrWesl(language) ? WithoutByteOrderMark(unit.text)
                                 : WithoutMarkOrTerminator(unit.text)};
}

Reply ReplyWith(Result result) {
  using Json = nlohmann::ordered_json;
  std::string messages;
  for (const Diagnostic& diagnostic : result.diagnostics) messages += Format(diagnostic);
  const Json json = {{"status", kStatuses.at(static_cast<size_t>(result.status))},
                     {"messages", messages},
                     {"diagnostics", Json::parse(ToJson(result.diagnostics)).at("diagnostics")},
                     {"reflection", Json::parse(ToJson(result.reflection, result.target))},
                     {"included_files", result.included_files},
                     {"target_version", result.target_version}};
  return {json.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace),
          std::move(result.code)};
}

Reply ReplyWith(const Refusal& wrong_options) {
  return ReplyWith(
      Result{.status = Status::kInvalidOptions,
             .diagnostics = {{.message = wrong_options.what(), .code = wrong_options.code()}}});
}

Reply Answer(Call call, std::span<const Unit> units, std::string_view options, FileReader reader) {
  try {
    std::vector<Source> sources;
    for (const Unit& unit : units) sources.push_back(SourceOf(unit));
    Options chosen = ReadOptions(options);
    chosen.read_file = std::move(reader);
    return ReplyWith(call == Call::kCheck ? Check(sources.at(0), chosen)
                                          : Compile(sources, chosen));
  } catch (const Refusal& wrong_options) {
    return ReplyWith(wrong_options);
  }
}

}  // namespace refract::bindings
