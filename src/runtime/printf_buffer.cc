#include "runtime/printf_buffer.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>
#include <vector>

#include "base/numbers.h"
#include "base/printf_format.h"
#include "platform/locale.h"
#include "runtime/slots.h"

namespace refract::runtime {
namespace {

using Header = std::array<uint32_t, kPrintfHeaderWords>;

uint32_t CapacityOf(size_t bytes) { return (bytes / sizeof(uint32_t)) - kPrintfHeaderWords; }

// C's formatting of one value.
template <typename T>
std::string Format(const std::string& format, T value) {
  std::string text(std::max(std::snprintf(nullptr, 0, format.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

// A kernel that writes out of bounds can damage the records, so nothing in them is trusted.
class RecordReader {
 public:
  // With `names`, a string is a number for one of those, instead of its characters.
  explicit RecordReader(std::span<const uint32_t> words, std::span<const std::string> names = {})
      : words_(words), names_(names) {}

  std::string ReadAll(std::span<const std::string> formats);
  std::string ReadOne(std::string_view format);

 private:
  uint32_t TakeWord();
  std::string TakeString();
  std::string TakeLane(const PrintfConversion& conversion);

  std::span<const uint32_t> words_;
  std::span<const std::string> names_;
};

std::string RecordReader::ReadAll(std::span<const std::string> formats) {
  std::string text;
  while (!words_.empty() && words_.front() < formats.size()) text += ReadOne(formats[TakeWord()]);
  return text;
}

std::string RecordReader::ReadOne(std::string_view format) {
  std::string text;
  for (text += TakePrintfText(format); !format.empty(); text += TakePrintfText(format)) {
    const PrintfConversion conversion = TakePrintfConversion(format);
    for (uint32_t lane = 0; lane < conversion.lanes; ++lane) {
      if (lane != 0) text += ',';
      text += TakeLane(conversion);
    }
  }
  return text;
}

uint32_t RecordReader::TakeWord() {
  if (words_.empty()) return 0;
  const uint32_t word = words_.front();
  words_ = words_.subspan(1);
  return word;
}

std::string RecordReader::TakeString() {
  if (!names_.empty()) {
    const uint32_t index = TakeWord() - 1;
    return index < names_.size() ? names_[index] : "memory";
  }
  const size_t length = TakeWord();
  std::string text(std::min(length, words_.size()), '\0');
  for (char& character : text) character = static_cast<char>(TakeWord());
  return text;
}

std::string RecordReader::TakeLane(const PrintfConversion& conversion) {
  const char letter = conversion.letter;
  if (letter == '%') return "%";
  const std::string style = conversion.Style();
  if (letter == 's') return Format(style + 's', TakeString().c_str());

  uint64_t lane = TakeWord();
  if (conversion.lane_words() == 2) lane |= uint64_t{TakeWord()} << 32;
  if (conversion.takes_float()) {
    return Format(style + letter, DecodeFloat(lane, 32 * conversion.lane_words()));
  }
  if (letter == 'c') return Format(style + 'c', static_cast<int>(lane));
  if (letter == 'p') return Format(style + 's', Format("0x%jx", uintmax_t{lane}).c_str());
  const uint32_t bits = conversion.bits.value_or(32);
  const std::string format = style + 'j' + letter;
  return letter == 'd' || letter == 'i' ? Format(format, intmax_t{SignExtend(lane, bits)})
                                        : Format(format, uintmax_t{lane & LowBits(bits)});
}

}  // namespace

bool Prints(const EntryPoint& entry_point) {
  return FindHidden(entry_point, HiddenArgument::Kind::kPrintfBuffer) != nullptr;
}

std::string FormatFault(std::span<const std::string> strings, uint32_t message,
                        std::span<const uint32_t> values) {
  if (message - 1 >= strings.size()) return "error: the program overwrote its own report\n";
  const platform::PlainLocale plain_locale;
  return RecordReader(values, strings).ReadOne(strings[message - 1]);
}

PrintfBuffer::PrintfBuffer(Device& device, size_t size, uint32_t reserved_words,
                           size_t further_words)
    : size_(size),
      whole_size_(size + (further_words * sizeof(uint32_t))),
      reserved_words_(reserved_words),
      buffer_(device.CreateBuffer(whole_size_)) {
  if (reserved_words != 0) buffer_->Fill(0, whole_size_, BytesOf(uint32_t{0}));
  Clear();
}

std::string PrintfBuffer::Take(const Reflection& reflection) {
  Header header;
  buffer_->Read(0, std::as_writable_bytes(std::span(header)));
  const uint32_t used = std::clamp(header[kPrintfUsedWord], reserved_words_, CapacityOf(size_));
  std::vector<uint32_t> words(used - reserved_words_);
  if (words.empty()) return {};
  buffer_->Read(sizeof(Header) + (reserved_words_ * sizeof(uint32_t)),
                std::as_writable_bytes(std::span(words)));
  Clear();
  const platform::PlainLocale plain_locale;
  return RecordReader(words).ReadAll(reflection.strings);
}

void PrintfBuffer::Clear() {
  Header header = {};
  header[kPrintfUsedWord] = reserved_words_;
  header[kPrintfCapacityWord] = CapacityOf(size_);
  buffer_->Write(0, BytesOf(header));
}

}  // namespace refract::runtime
