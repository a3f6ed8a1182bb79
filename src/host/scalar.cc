#include "host/scalar.h"

#include <array>
#include <bit>
#include <cstring>

#include "base/numbers.h"

namespace refract::host {
namespace {

static_assert(std::endian::native == std::endian::little, "Load and Store copy the low bytes");

using Kind = ScalarInfo::Kind;

// In the order of enum ScalarType.
constexpr auto kScalars = std::to_array<ScalarInfo>({
    {"bool", Kind::kBool, 8},
    {"i8", Kind::kSigned, 8},
    {"u8", Kind::kUnsigned, 8},
    {"i16", Kind::kSigned, 16},
    {"u16", Kind::kUnsigned, 16},
    {"i32", Kind::kSigned, 32},
    {"u32", Kind::kUnsigned, 32},
    {"i64", Kind::kSigned, 64},
    {"u64", Kind::kUnsigned, 64},
    {"f16", Kind::kFloat, 16},
    {"f32", Kind::kFloat, 32},
    {"f64", Kind::kFloat, 64},
});

}  // namespace

const ScalarInfo& InfoOf(ScalarType type) { return kScalars[static_cast<size_t>(type)]; }

Scalar Scalar::Load(ScalarType type, std::span<const std::byte> from) {
  Scalar scalar = {type};
  std::memcpy(&scalar.bits, from.data(), InfoOf(type).bits / 8);
  return scalar;
}

void Scalar::Store(std::span<std::byte> to) const {
  std::memcpy(to.data(), &bits, InfoOf(type).bits / 8);
}

double Scalar::AsFloat() const { return DecodeFloat(bits, InfoOf(type).bits); }

WideInteger Scalar::AsInteger() const {
  if (InfoOf(type).kind == Kind::kSigned) return SignExtend(bits, InfoOf(type).bits);
  return bits;
}

std::string Scalar::ToString() const {
  const ScalarInfo& info = InfoOf(type);
  if (info.kind == Kind::kFloat) return FormatFloat(AsFloat(), info.bits);
  if (info.kind == Kind::kSigned) return std::to_string(SignExtend(bits, info.bits));
  if (info.kind == Kind::kBool && bits <= 1) return bits == 1 ? "true" : "false";
  return std::to_string(bits);
}

}  // namespace refract::host
