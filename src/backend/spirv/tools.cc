#include "backend/spirv/tools.h"

#include "base/error.h"

#ifdef REFRACT_WITHOUT_SPIRV_TOOLS

namespace refract::spirv {

std::string_view MissingTools() {
  return "this build of Refract cannot validate or disassemble SPIR-V: it has "
         "REFRACT_WITH_SPIRV_TOOLS=OFF";
}

bool ToolsKnowMatrices() { return false; }

std::string Disassemble(std::string_view /*code*/) {
  Refuse(DiagnosticCode::kUnavailable, {}, MissingTools());
}

std::string Validate(std::string_view /*code*/, VulkanVersion /*vulkan*/) {
  Refuse(DiagnosticCode::kUnavailable, {}, MissingTools());
}

}  // namespace refract::spirv

#else

#include <algorithm>
#include <cstdint>
#include <locale>
#include <spirv-tools/libspirv.hpp>
#include <utility>
#include <vector>

namespace refract::spirv {
namespace {

// Copies the code, since a string's bytes need not be aligned.
std::vector<uint32_t> WordsOf(std::string_view code) {
  std::vector<uint32_t> words(code.size() / sizeof(uint32_t));
  std::ranges::copy(code.substr(0, words.size() * sizeof(uint32_t)),
                    reinterpret_cast<char*>(words.data()));
  return words;
}

spvtools::MessageConsumer AppendTo(std::string& messages) {
  return [&messages](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
    messages += message;
  };
}

// Whether a separator after `text` would be the locale's thousands separator. The disassembler also
// writes dots of its own, in "Version: 1.3" and in "0x1.8p+128".
bool FollowsGroup(std::string_view text) {
  return std::isxdigit(text.back(), std::locale::classic()) && !text.ends_with("Version: 1") &&
         !text.ends_with("0x1");
}

// Undoes the locale's formatting of numbers. The disassembler uses the host's global locale, and
// offers no way to choose another.
std::string WithPlainNumbers(std::string text) {
  const std::locale host_locale;
  const auto& style = std::use_facet<std::numpunct<char> >(host_locale);
  const bool groups = !style.grouping().empty();
  if (style.decimal_point() == '.' && !groups) return text;

  std::string plain;
  bool in_string = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      plain += c;
      if (c == '\\') plain += text[++at];
    } else if (c == style.decimal_point()) {
      plain += '.';
    } else if (!groups || c != style.thousands_sep() || !FollowsGroup(plain)) {
      plain += c;
    }
  }
  return plain;
}

}  // namespace

std::string_view MissingTools() { return {}; }

bool ToolsKnowMatrices() {
  std::vector<uint32_t> words;
  return spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
      .Assemble("OpCapability CooperativeMatrixKHR", &words);
}

std::string Disassemble(std::string_view code) {
  std::string messages;
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer(AppendTo(messages));
  std::string text;
  const uint32_t style =
      SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  if (!tools.Disassemble(WordsOf(code), &text, style)) InternalError(messages);
  return WithPlainNumbers(std::move(text));
}

std::string Validate(std::string_view code, VulkanVersion vulkan) {
  constexpr spv_target_env kEnvironments[] = {SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2,
                                              SPV_ENV_VULKAN_1_3};
  std::string messages;
  spvtools::SpirvTools tools(kEnvironments[static_cast<size_t>(vulkan)]);
  tools.SetMessageConsumer(AppendTo(messages));
  if (tools.Validate(WordsOf(code))) return "";
  return messages.empty() ? "the module is not valid SPIR-V" : messages;
}

}  // namespace refract::spirv

#endif
