#include "frontend/wesl/library.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/concat.h"
#include "base/work.h"
#include "frontend/wgsl/syntax/parser.h"

namespace refract::wesl {
namespace {

using wgsl::kPathSeparator;

// Lists the paths of the modules that this one refers to under any conditions, and some more.
std::set<std::string> PossibleModules(const wgsl::Outline& outline, const Names& names) {
  std::set<std::string> modules;
  std::multimap<std::string_view, std::string_view> bound;
  for (const wgsl::Import& import : outline.imports) {
    const std::string_view path = names[import.path];
    modules.emplace(import.name ? ModuleOf(path) : path);
    bound.emplace(names[import.name], path);
  }
  for (const Name path : std::set(outline.paths.begin(), outline.paths.end())) {
    const std::string_view module = ModuleOf(names[path]);
    const std::string_view first = FirstNameOf(module);
    modules.emplace(module);
    for (auto [import, end] = bound.equal_range(first); import != end; ++import) {
      SpendWork(1);
      modules.insert(Concat(import->second, module.substr(first.size())));
    }
  }
  modules.erase("");
  modules.erase(std::string(kConstantsModule));
  return modules;
}

}  // namespace

Library::Library(const Source& source, const Options& options, SourceSet& sources)
    : packages_(options) {
  const SourceFile& file = packages_.files().Add(std::string(source.name), source.text, sources);
  const ModulePath path = packages_.Place(file.name, sources);
  by_path_.Get(path, [&] { return &Parse(path, file, sources); });
}

const Module& Library::Find(const Module& from, std::string_view path, SourceSet& sources) {
  if (!from.path) Refuse(DiagnosticCode::kMissingInclude, {}, "a definition is in no package");
  ModulePath found = *from.path;
  for (bool is_first = true; !path.empty(); is_first = false) {
    const std::string name(FirstNameOf(path));
    path.remove_prefix(std::min(path.size(), name.size() + kPathSeparator.size()));
    if (name == "super") {
      if (found.names.empty()) {
        Refuse(DiagnosticCode::kMissingInclude, {}, "'super' goes above the root of the package");
      }
      found.names.pop_back();
    } else if (is_first) {
      found = {.package = packages_.Find(found.package, name, sources)};
    } else {
      found.names.push_back(name);
    }
  }
  return *by_path_.Get(
      found, [&] { return &Parse(found, packages_.ReadModule(found, sources), sources); });
}

const Module& Library::Define(const WeslDefinition& definition, SourceSet& sources) {
  const std::string text = Concat("const ", definition.name, " = ", definition.value, ';');
  const SourceFile& file = packages_.files().Add("<definition>", text, sources);
  const Module& module = Parse(std::nullopt, file, sources);
  // The declaration must end at our own semicolon, so that a value cannot add others.
  if (module.outline) {
    const uint32_t end =
        module.outline->tokens[module.outline->items.front().end_token - 1].span.end;
    if (end != file.base + text.size()) {
      Refuse(DiagnosticCode::kSyntax, {end - 1, end}, "the value of '", definition.name,
             "' must be one expression");
    }
  }
  return module;
}

void Library::ReadEveryVariant(SourceSet& sources) {
  for (size_t next = 0; next < modules_.size();
       ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const Module& module = *modules_[next];
    if (!module.outline) continue;
    for (const std::string& path : PossibleModules(*module.outline, names_)) {
      try {
        Find(module, path, sources);
      } catch (const Refusal&) {
        continue;  // It is remembered, and is an error only in a variant that needs the module.
      }
    }
  }
  packages_.files().Close();
}

void Library::ReportSyntaxErrors(const Module& module, Diagnostics& diagnostics) {
  wgsl::Parser(*module.file, wgsl::Syntax::kWesl, names_, diagnostics).Survey();
}

// Errors are not reported yet, because no variant may need the module.
const Module& Library::Parse(std::optional<ModulePath> path, const SourceFile& file,
                             SourceSet& sources) {
  Module module = {.path = std::move(path), .file = &file};
  Diagnostics unreported(sources);
  try {
    module.outline = wgsl::Parser(file, wgsl::Syntax::kWesl, names_, unreported).Survey();
  } catch (const Refusal&) {
    unreported.RecordCurrentException();
  }
  if (unreported.has_errors()) module.outline.reset();
  return *modules_.emplace_back(std::make_shared<const Module>(std::move(module)));
}

std::string_view FirstNameOf(std::string_view path) {
  return path.substr(0, path.find(kPathSeparator));
}

std::string_view ModuleOf(std::string_view path) {
  const size_t last = path.rfind(kPathSeparator);
  return last == std::string_view::npos ? "" : path.substr(0, last);
}

std::string_view LastNameOf(std::string_view path) {
  const size_t last = path.rfind(kPathSeparator);
  return last == std::string_view::npos ? path : path.substr(last + kPathSeparator.size());
}

}  // namespace refract::wesl
