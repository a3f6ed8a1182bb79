// The frame of every file that Refract stores: a signature, a 64-bit version, a 64-bit checksum,
// and then the contents that the checksum covers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace refract::serial {

struct FileFormat {
  std::string_view noun;  // For messages, such as "object".
  std::string_view signature;
  uint64_t version;
};

std::string Seal(const FileFormat& format, std::string_view contents);

// Returns the contents of `file`. If it is not a whole file of that format, returns nothing and
// sets `why_not` to the end of a sentence, such as "is not a Refract object".
std::optional<std::string_view> Unseal(const FileFormat& format, std::string_view file,
                                       std::string& why_not);

}  // namespace refract::serial
