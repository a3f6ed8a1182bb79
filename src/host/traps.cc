#include "host/traps.h"

#include <optional>

#include "base/concat.h"
#include "host/build.h"
#include "host/text.h"

namespace refract::host {
namespace {

struct SourceLine {
  std::string_view file;  // As the directive quotes it.
  std::string_view line;
};

// `marked` is the code with #line directives, and `line` counts only its other lines.
std::optional<SourceLine> FindSourceLine(std::string_view marked, uint32_t line) {
  SourceLine place;
  while (!marked.empty()) {
    std::string_view text = TakeUntil(marked, '\n');
    if (Consume(text, "#line ")) {
      place.line = TakeUntil(text, ' ');
      if (text.size() > 2) place.file = text.substr(1, text.size() - 2);
    } else if (--line == 0) {
      return place.line.empty() ? std::nullopt : std::optional(place);
    } else if (text == "}") {
      place.line = {};  // The next function may be one of the compiler's own.
    }
  }
  return std::nullopt;
}

// Undoes the escapes of a C string: a backslash before a character, or before three octal digits.
std::string Unquote(std::string_view quoted) {
  std::string text;
  for (size_t at = 0; at < quoted.size(); ++at) {
    const bool is_escape = quoted[at] == '\\' && at + 1 < quoted.size();
    if (is_escape) ++at;
    if (is_escape && quoted[at] >= '0' && quoted[at] <= '7') {
      text += static_cast<char>(std::stoi(std::string(quoted.substr(at, 3)), nullptr, 8));
      at += 2;
    } else {
      text += quoted[at];
    }
  }
  return text;
}

}  // namespace

// Directives would make every program's text depend on its path, and so defeat the driver's cache.
// We therefore compile again, with directives, only once there has been a trap.
std::string DescribeTrap(const runtime::Trapped& trap, const runtime::DeviceInfo& device,
                         const SourceFile& file, Options options) {
  const bool is_compiled = file.language != Language::kMsl;
  if (is_compiled && trap.line() != 0) {
    options.source_lines = true;
    const Result marked = CompileFor(device, file, options);
    if (const std::optional<SourceLine> place = FindSourceLine(marked.code, trap.line())) {
      return Concat(Unquote(place->file), ':', place->line, ": error: ", trap.cause(), '\n');
    }
  }
  return Concat(file.name, ": error: ", trap.what(), '\n',
                is_compiled && !options.sanitize ? "note: --sanitize may find the line\n" : "");
}

}  // namespace refract::host
