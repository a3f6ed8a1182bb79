// Loads source files, and names the languages and targets.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "refract/compiler.h"

namespace refract::host {

struct SourceFile {
  Language language = Language::kWgsl;
  std::string name;
  std::string text;
  std::string reflection_path;  // For MSL: its reflection file, if the user named one.

  Source source() const { return {language, name, text}; }
};

// Reads the file, or standard input for "-". It refuses a file longer than kMaxFileBytes.
std::string ReadInputFile(const std::string& path);

// Reads the file as ReadInputFile does, and drops a byte-order mark. If no language is given, the
// extension decides it.
SourceFile LoadSource(const std::string& path, std::optional<Language> language = std::nullopt);

std::optional<Language> LanguageOfPath(const std::string& path);

struct TargetName {
  Target target;
  std::string_view name;  // The value that `--to` takes.
  std::string_view extension;
};

const TargetName& NameOf(Target target);
Target ParseTarget(std::string_view name);  // Throws a UsageError.
std::optional<Target> TargetOfPath(const std::string& path);

// Every diagnostic of the result, formatted.
std::string FormatDiagnostics(const Result& result);

}  // namespace refract::host
