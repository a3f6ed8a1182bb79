// The serial folder turns values into bytes that are stored. Start here: Pack is our one
// serialiser, and seal.h adds a signature, a version and our one checksum to what it gives.
// reflection_fields.h describes the reflection, for Pack and for the API's JSON and C forms.
#pragma once

#include <bit>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

namespace cereal {

// cereal makes room for a list before it reads the items, so we check the length first. No item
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

// cereal would copy any byte into a bool, but only 0 and 1 are valid there.
inline void load(BinaryInputArchive& archive, bool& flag) {
  uint8_t byte = 0;
  archive(byte);
  flag = byte != 0;
}

}  // namespace cereal

namespace refract::serial {

static_assert(std::endian::native == std::endian::little, "stored numbers are little-endian");

// Writes a number in its own width, and a string or a list as a 64-bit length and then its items.
// A struct needs a function `serialize(archive, object)` in its namespace.
template <typename... Values>
std::string Pack(const Values&... values) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(values...);
  return std::move(stream).str();
}

// Returns false unless `bytes` holds exactly those values.
template <typename... Values>
[[nodiscard]] bool Unpack(std::string_view bytes, Values&... values) {
  std::istringstream stream{std::string(bytes)};
  try {
    cereal::BoundedInputArchive{stream, bytes.size()}(values...);
  } catch (const cereal::Exception&) {
    return false;
  }
  return stream.peek() == std::istringstream::traits_type::eof();
}

}  // namespace refract::serial
