#include "icd/binary.h"

#include <xxhash.h>

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "icd/error.h"
#include "serial/reflection_fields.h"

namespace cereal {

// cereal makes room for a list before it reads it, so a length must be believable first. No item
// takes less than a byte.
struct BoundedInputArchive : BinaryInputArchive {
  BoundedInputArchive(std::istream& stream, size_t size)
      : BinaryInputArchive(stream), bytes(size) {}
  size_t bytes;
};
template <typename Size>
void epilogue(BinaryInputArchive& archive, const SizeTag<Size>& length) {
  if (length.size > static_cast<BoundedInputArchive&>(archive).bytes)
    throw Exception("a list is too long");
}

// Not every byte is a bool.
inline void load(BinaryInputArchive& archive, bool& flag) {
  uint8_t byte = 0;
  archive(byte);
  flag = byte != 0;
}

}  // namespace cereal

namespace refract {

// A new field of the reflection leaves the format's version as it is, because compiled code is read
// only by a build of the sources that wrote it.
template <typename Archive, HasFields T>
void serialize(Archive& archive, T& object) {
  VisitFields(object, [&](const char* /*key*/, auto& field, auto /*place*/, bool /*in_json*/) {
    archive(field);
  });
}

template <typename Archive>
void serialize(Archive& archive, FeatureSet& features) {
  archive(cereal::binary_data(&features, sizeof features));
}

namespace icd {

template <typename Archive>
void serialize(Archive& archive, Code& code) {
  archive(code.text, code.reflection);
}

namespace {

constexpr std::string_view kMagic = "RefractCL\x1a";
constexpr uint32_t kFormatVersion = 1;

template <typename... Values>
std::string Pack(const Values&... values) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(values...);
  return std::move(stream).str();
}

template <typename... Values>
void Unpack(std::string_view bytes, Values&... values) {
  std::istringstream stream{std::string(bytes)};
  try {
    cereal::BoundedInputArchive{stream, bytes.size()}(values...);
  } catch (const std::exception&) {
    Fail(CL_INVALID_BINARY, "the binary is cut short");
  }
}

uint64_t Checksum(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

}  // namespace

std::string Encode(const Binary& binary, std::string_view origin) {
  if (binary.type == CL_PROGRAM_BINARY_TYPE_NONE) return {};
  if (binary.type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT) return binary.object;
  // The code is packed apart, since only the release that wrote it knows its layout.
  const std::string body = Pack(binary.type, binary.object, std::string(origin), Pack(binary.code));
  return Concat(kMagic, Pack(kFormatVersion, Checksum(body)), body);
}

Binary Decode(std::string_view bytes, std::string_view origin) {
  if (!bytes.starts_with(kMagic)) {
    return {CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, std::string(bytes)};
  }
  uint32_t version = 0;
  uint64_t checksum = 0;
  Unpack(bytes.substr(kMagic.size(), sizeof version + sizeof checksum), version, checksum);
  Require(version == kFormatVersion, CL_INVALID_BINARY, "the binary has format ", version,
          ", which this release does not know");
  const std::string_view body = bytes.substr(kMagic.size() + sizeof version + sizeof checksum);
  Require(checksum == Checksum(body), CL_INVALID_BINARY, "the binary is damaged");

  Binary binary;
  std::string its_origin;
  std::string code;
  Unpack(body, binary.type, binary.object, its_origin, code);
  if (its_origin == origin) Unpack(code, binary.code);
  return binary;
}

}  // namespace icd
}  // namespace refract
