#include "icd/binary_format1.h"

#include <xxhash.h>

#include <cstdint>

#include "icd/error.h"
#include "serial/pack.h"

namespace refract::icd {

std::optional<std::string_view> UnsealFormat1(std::string_view file) {
  using std::string_view_literals::operator""sv;
  constexpr std::string_view kSignatureAndVersion = "RefractCL\x1a\1\0\0\0"sv;
  if (!file.starts_with(kSignatureAndVersion)) return std::nullopt;
  file.remove_prefix(kSignatureAndVersion.size());
  const std::string_view checksum = file.substr(0, sizeof(uint64_t));
  const std::string_view contents = file.substr(checksum.size());
  Require(checksum == serial::Pack(XXH64(contents.data(), contents.size(), 0)), CL_INVALID_BINARY,
          "the input is a damaged or truncated program binary");
  return contents;
}

}  // namespace refract::icd
