#include "backend/text/reserved_words.h"

#include "base/ascii.h"

namespace refract::text {
namespace {

constexpr std::string_view kKeywords =
    "INFINITY MAXFLOAT NAN NULL asm auto break case const constant continue default defined do "
    "else enum extern false for goto if inline intptr_t kernel linux main ptrdiff_t register "
    "restrict return signed size_t sizeof static struct switch true typedef typeof uintptr_t union "
    "unix unsigned void volatile while CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LONG_MAX "
    "LONG_MIN SCHAR_MAX SCHAR_MIN SHRT_MAX SHRT_MIN UCHAR_MAX UINT_MAX ULONG_MAX USHRT_MAX ";

constexpr std::string_view kScalars =
    "bfloat bool char double float half int long short uchar uint ulong ushort ";

constexpr std::string_view kLibrary =
    "abs acos acosh all any asin asinh atan atan2 atanh ceil clamp clz copysign cos cosh cospi "
    "cross ctz distance dot exp exp10 exp2 fabs fdim floor fma fmax fmin fmod fract frexp hadd "
    "ilogb isfinite isinf isnan isnormal isordered isunordered ldexp length log log10 log2 mad24 "
    "max memory_order memory_scope min mix modf mul24 nextafter normalize popcount pow powr rhadd "
    "rint rotate round rsqrt select sign signbit sin sincos sinh sinpi smoothstep sqrt step tan "
    "tanh tanpi trunc ";

constexpr std::string_view kPrefixes =
    "rf_ DBL_ FLT_ FP_ HALF_ HUGE_VAL M_ "
    "atomic_compare_ atomic_exchange atomic_fetch_ atomic_flag atomic_load atomic_store "
    "memory_order_ memory_scope_ ";

// Such as "uint", "packed_half3", "float4x4", "atomic_int" or "uint8_t".
bool IsNumericType(std::string_view name) {
  for (const std::string_view prefix : {"packed_", "atomic_", "simdgroup_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  if (name.ends_with("_t")) name.remove_suffix(2);
  while (!name.empty() && (IsDigit(name.back()) || name.back() == 'x')) name.remove_suffix(1);
  return WordSet<kScalars>::Has(name);
}

}  // namespace

Reservation CommonReservation(std::string_view name) {
  return std::max(ReservationAmong<kPrefixes, kKeywords, kLibrary>(name),
                  IsNumericType(name) ? Reservation::kKeyword : Reservation::kFree);
}

}  // namespace refract::text
