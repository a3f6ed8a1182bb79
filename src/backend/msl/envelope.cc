#include "backend/msl/envelope.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/output_marks.h"

namespace refract::msl {
namespace {

// Returns an #undef line for each of the source's names in the program, in order of appearance.
std::string UndefineMacros(std::string_view program, text::Context& context) {
  Names& names = context.module.names;
  const auto is_in_word = [](char c) { return IsWordCharacter(c); };
  std::string lines;
  IdMap<Name, bool> is_listed;
  for (auto end = program.begin();;) {
    const auto start = std::find_if(end, program.end(), is_in_word);
    if (start == program.end()) return lines;
    end = std::find_if_not(start, program.end(), is_in_word);
    if (IsDigit(*start)) continue;
    const Name name = names.Intern(std::string_view(start, end));
    if (context.scope.HasGiven(name) && !std::exchange(is_listed[name], true)) {
      Append(lines, "#undef ", names[name], '\n');
    }
  }
}

}  // namespace

std::string Enclose(std::string_view program, text::Context& context, bool silence_warnings) {
  const bool safe_math = context.module.interface.msl.safe_math;
  const std::string_view name = kQualifier.substr(0, kQualifier.find(':'));
  // The mode comes first so that it also applies to the library's inline functions. The relaxed
  // mode keeps infinities and NaNs, which the range checks in WGSL's conversions rely on.
  return Concat(silence_warnings ? "#pragma clang diagnostic ignored \"-Wall\"\n" : "",
                "#pragma METAL fp math_mode(", safe_math ? "safe" : "relaxed", ")\n",
                "#include <metal_stdlib>\nusing namespace metal;\n\n",
                "// No macro of Metal's may replace a name of this program's.\n",
                UndefineMacros(program, context), kMslNamespaceLine, '\n', program,
                "\n}  // namespace ", name, '\n');
}

}  // namespace refract::msl
