#include "frontend/wesl/manifest.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cstdint>

#include "base/budget.h"
#include "base/error.h"

namespace refract::wesl {
namespace {

constexpr std::string_view kEdition = "2026_pre";
// toml++ recurses once for each part of a dotted key, and has no limit of its own for that.
constexpr uint64_t kMaxFullStops = 1000;

class ManifestParser {
 public:
  explicit ManifestParser(const SourceFile& file) : file_(file) {}

  Manifest Parse() {
    const toml::table table = ParseToml();
    if (!table.contains("edition")) {
      Refuse(DiagnosticCode::kInvalidProgram, {file_.base, file_.base},
             "wesl.toml must name its edition, as in 'edition = \"", kEdition, "\"'");
    }
    // Other keys are left alone, because other tools keep their settings here too.
    for (const auto& [key, value] : table) {
      if (key == "edition") CheckEdition(value);
      if (key == "package-manager") SetPackageManager(value);
      if (key == "root") manifest_.root = RelativePath(value);
      if (key == "include") manifest_.include = Patterns(value);
      if (key == "exclude") manifest_.exclude = Patterns(value);
      if (key == "dependencies") SetDependencies(value);
    }
    return manifest_;
  }

 private:
  // The library counts lines and characters from 1.
  uint32_t OffsetOf(toml::source_position position) const {
    const std::string_view text = file_.text;
    size_t at = 0;
    for (uint32_t line = 1; line < position.line && at < text.size(); ++at) {
      if (text[at] == '\n') ++line;
    }
    for (uint32_t column = 1; column < position.column && at < text.size(); ++column) {
      do {
        ++at;
      } while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80);
    }
    return file_.base + static_cast<uint32_t>(at);
  }
  Span SpanOf(const toml::source_region& region) const {
    return {OffsetOf(region.begin), OffsetOf(region.end)};
  }
  [[noreturn]] void Fail(const toml::node& node, const auto&... pieces) const {
    Refuse(DiagnosticCode::kInvalidProgram, SpanOf(node.source()), pieces...);
  }

  toml::table ParseToml() const {
    RequireWithin(std::ranges::count(file_.text, '.'), kMaxFullStops,
                  "this file has more full stops", {file_.base, file_.base});
    try {
      return toml::parse(std::string_view(file_.text));
    } catch (const toml::parse_error& error) {
      Refuse(DiagnosticCode::kSyntax, SpanOf(error.source()),
             "this is not valid TOML: ", error.description());
    }
  }

  const std::string& String(const toml::node& node) const {
    if (!node.is_string()) Fail(node, "expected a string");
    return node.as_string()->get();
  }

  const std::string& RelativePath(const toml::node& node) const {
    const std::string& path = String(node);
    if (path.starts_with('/') || path.find(":/") == 1 || path.find(":\\") == 1) {
      Fail(node, "this path must be relative to the folder of wesl.toml");
    }
    return path;
  }

  std::vector<std::string> Patterns(const toml::node& node) const {
    if (!node.is_array()) Fail(node, "expected an array of patterns");
    std::vector<std::string> patterns;
    for (const toml::node& pattern : *node.as_array()) patterns.push_back(RelativePath(pattern));
    return patterns;
  }

  void CheckEdition(const toml::node& node) const {
    if (String(node) == kEdition) return;
    Refuse(DiagnosticCode::kUnsupported, SpanOf(node.source()), "unknown edition '", String(node),
           "'; Refract reads '", kEdition, "'");
  }

  void SetPackageManager(const toml::node& node) {
    manifest_.uses_cargo = String(node) == "cargo";
    if (!manifest_.uses_cargo && String(node) != "npm") Fail(node, "expected 'npm' or 'cargo'");
  }

  void SetDependencies(const toml::node& node) {
    manifest_.infers_dependencies = node.is_string() && String(node) == "auto";
    if (manifest_.infers_dependencies) return;
    if (!node.is_table()) Fail(node, "expected a table of dependencies, or \"auto\"");
    for (const auto& [name, value] : *node.as_table()) {
      if (!value.is_table()) Fail(value, "expected a table, such as { path = \"../library\" }");
      const toml::node* const path = value.as_table()->get("path");
      const toml::node* const package = value.as_table()->get("package");
      if (path && package) Fail(value, "a dependency has a 'path' or a 'package', but not both");
      if (path && String(*path).empty()) Fail(*path, "this path is empty");
      manifest_.dependencies[std::string(name.str())] = {
          .path = path ? String(*path) : "",
          .package = package ? String(*package) : std::string(name.str()),
          .span = SpanOf(value.source())};
    }
  }

  const SourceFile& file_;
  Manifest manifest_;
};

}  // namespace

Manifest ParseManifest(const SourceFile& file) { return ManifestParser(file).Parse(); }

}  // namespace refract::wesl
