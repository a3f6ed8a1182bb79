#include "backend/msl/envelope.h"

#include <array>
#include <utility>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/output_marks.h"

namespace refract::msl {
namespace {

// Counts names by their first character and their length. That rules out most other words without a
// search of the names.
class Census {
 public:
  uint32_t& operator[](std::string_view word) {
    return counts_[(static_cast<unsigned char>(word[0]) + (61 * word.size())) % counts_.size()];
  }

 private:
  std::array<uint32_t, 1024> counts_{};
};

// Returns an #undef line for each of the source's names in the program, in order of appearance.
std::string UndefineMacros(const std::string& program, text::Context& context) {
  Names& names = context.module.names;
  IdMap<Name, bool> is_unlisted(names.size());
  Census unlisted;
  for (uint32_t index = 0; index < names.size(); ++index) {
    const Name name(index);
    if (!context.scope.HasGiven(name)) continue;
    is_unlisted[name] = true;
    ++unlisted[names[name]];
  }

  std::string lines;
  const char* const end = program.c_str() + program.size();
  for (const char* at = program.c_str(); at < end; ++at) {
    if (!IsWordCharacter(*at)) continue;
    const char* const start = at;
    while (IsWordCharacter(*at)) ++at;  // The string's NUL ends the last word.
    const std::string_view word(start, at);
    if (unlisted[word] != 0 && std::exchange(is_unlisted[names.Intern(word)], false)) {
      --unlisted[word];
      Append(lines, "#undef ", word, '\n');
    }
  }
  return lines;
}

}  // namespace

std::string Enclose(const std::string& program, text::Context& context, bool silence_warnings) {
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
