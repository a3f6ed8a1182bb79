#include "frontend/spirv/instruction.h"

#include <utf8proc.h>

namespace refract::spirv_reader {
namespace {

void MakePrintable(std::string& text) {
  for (size_t at = 0; at < text.size();) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[at]),
                         static_cast<utf8proc_ssize_t>(text.size() - at), &character);
    if (length > 0 && utf8proc_category(character) != UTF8PROC_CATEGORY_CC) {
      at += length;
    } else {
      text[at++] = '_';
    }
  }
}

}  // namespace

std::string Instruction::TakeString(size_t& position) const {
  std::string text;
  while (true) {
    const Word word = (*this)[position++];
    for (const int shift : {0, 8, 16, 24}) {
      const auto byte = static_cast<char>(word >> shift);
      if (byte == '\0') {
        MakePrintable(text);
        return text;
      }
      text += byte;
    }
  }
}

}  // namespace refract::spirv_reader
