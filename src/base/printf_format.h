// Parses the format strings of OpenCL C's printf. The compiler parses a format to learn which
// values the kernel must record, and the host parses it again to print the record.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/span.h"

namespace refract {

// One specification, such as %-8.2v4hlf.
struct PrintfConversion {
  std::string_view flags;
  std::optional<uint32_t> width, precision;
  uint32_t lanes = 1;
  std::optional<uint32_t> bits;  // The width of a lane, if a length modifier gives it.
  char letter = '%';

  bool takes_integer() const;
  bool takes_float() const;
  // How many u32s hold a lane in a record.
  uint32_t lane_words() const { return bits == 64 || letter == 'p' ? 2 : 1; }

  // Returns '%' followed by the flags, width and precision, such as "%-8.2".
  std::string Style() const;
  std::string ToString() const;
};

// Removes the text before the first specification from `format`, and returns it.
std::string_view TakePrintfText(std::string_view& format);
// Removes the specification that `format` starts with. One that is malformed is refused at `span`.
PrintfConversion TakePrintfConversion(std::string_view& format, Span span = {});

// A printf buffer is an array of u32 words. Word 0 counts the words that printf calls have asked
// for, word 1 holds the capacity in words, and the records follow.
inline constexpr uint32_t kPrintfUsedWord = 0, kPrintfCapacityWord = 1, kPrintfHeaderWords = 2;
// Written in place of a format's index when a record does not fit.
inline constexpr uint32_t kPrintfEnd = UINT32_MAX;

}  // namespace refract
