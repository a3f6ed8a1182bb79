// The format strings of OpenCL C's printf. The compiler reads one to know what to record, and a
// host reads it again to print the record.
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
  std::optional<uint32_t> bits;  // Of a lane, if there is a length modifier.
  char letter = '%';

  bool takes_integer() const;
  bool takes_float() const;
  // How many u32s hold a lane in a record.
  uint32_t lane_words() const { return bits == 64 || letter == 'p' ? 2 : 1; }

  // The flags, width and precision, after a '%'.
  std::string Style() const;
  std::string ToString() const;
};

// Removes the text before the first specification from `format`, and gives it.
std::string_view TakePrintfText(std::string_view& format);
// Removes the specification that `format` starts with. One that is malformed is refused at `span`.
PrintfConversion TakePrintfConversion(std::string_view& format, Span span = {});

// A printf buffer is u32s: how many of them calls have asked for, how many there is room for, and
// then that room.
inline constexpr uint32_t kPrintfUsedWord = 0, kPrintfCapacityWord = 1, kPrintfHeaderWords = 2;
// Stands for the format of a record that did not fit.
inline constexpr uint32_t kPrintfEnd = UINT32_MAX;

}  // namespace refract
