// One scalar in a buffer: the properties of its type, and its conversion to text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/wide_integer.h"
#include "refract/reflection.h"

namespace refract::host {

struct ScalarInfo {
  enum class Kind : uint8_t { kBool, kSigned, kUnsigned, kFloat };

  std::string_view name;
  Kind kind;
  uint32_t bits;
};

const ScalarInfo& InfoOf(ScalarType type);

struct Scalar {
  ScalarType type = ScalarType::kU8;
  uint64_t bits = 0;

  static Scalar Load(ScalarType type, std::span<const std::byte> from);
  void Store(std::span<std::byte> to) const;

  bool is_float() const { return InfoOf(type).kind == ScalarInfo::Kind::kFloat; }
  double AsFloat() const;
  WideInteger AsInteger() const;
  std::string ToString() const;
};

}  // namespace refract::host
