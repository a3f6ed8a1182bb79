#include "serial/seal.h"

#include <xxhash.h>

#include "base/concat.h"
#include "serial/pack.h"

namespace refract::serial {
namespace {

uint64_t Checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

std::string Seal(const FileFormat& format, std::string_view contents) {
  return Concat(format.signature, Pack(format.version, Checksum(contents)), contents);
}

std::optional<std::string_view> Unseal(const FileFormat& format, std::string_view file,
                                       std::string& why_not) {
  if (!file.starts_with(format.signature)) {
    why_not = Concat("is not a Refract ", format.noun);
    return std::nullopt;
  }
  file.remove_prefix(format.signature.size());
  uint64_t version = 0;
  uint64_t checksum = 0;
  const std::string_view numbers = file.substr(0, sizeof version + sizeof checksum);
  const std::string_view contents = file.substr(numbers.size());
  const bool has_numbers = Unpack(numbers, version, checksum);
  if (has_numbers && version != format.version) {
    why_not = Concat("has format version ", version, ", which this release does not know");
  } else if (!has_numbers || checksum != Checksum(contents)) {
    why_not = Concat("is a damaged or truncated ", format.noun);
  } else {
    return contents;
  }
  return std::nullopt;
}

}  // namespace refract::serial
