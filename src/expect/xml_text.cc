#include "expect/xml_text.h"

#include <pugixml.hpp>

namespace refract::expect {

std::string XmlText(const std::string& text) {
  std::wstring characters = pugi::as_wide(text);
  std::erase_if(characters, [](wchar_t c) {
    const bool control = c < ' ' && c != '\t' && c != '\n';
    const bool surrogate = c >= 0xD800 && c < 0xE000;
    return control || surrogate || c == 0xFFFE || c == 0xFFFF || c > 0x10FFFF;
  });
  return pugi::as_utf8(characters);
}

}  // namespace refract::expect
