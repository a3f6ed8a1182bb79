// What the Python and JavaScript packages share. Options arrive as JSON and results leave as JSON,
// so each package's native part only moves bytes. Start at Answer.
#pragma once

#include <span>
#include <string>

#include "base/error.h"
#include "refract/compiler.h"

namespace refract::bindings {

// A source, with its language named as `--from` names it.
struct Unit {
  std::string language;
  std::string name;
  std::string text;
};

struct Reply {
  // An object with the keys status, messages, diagnostics, reflection, included_files and
  // target_version. `messages` has the diagnostics as text.
  std::string json;
  std::string code;
};

enum class Call : bool { kCompile, kCheck };

// Compiles the units, or checks the first. Wrong options give a reply like any other error.
Reply Answer(Call call, std::span<const Unit> units, std::string_view options, FileReader reader);

// Drops a byte-order mark, as the command does. Throws a Refusal for an unknown language.
Source SourceOf(const Unit& unit);

Reply ReplyWith(Result result);
Reply ReplyWith(const Refusal& wrong_options);

}  // namespace refract::bindings
