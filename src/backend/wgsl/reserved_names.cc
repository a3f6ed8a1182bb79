#include "backend/wgsl/reserved_names.h"

#include "base/ascii.h"
#include "frontend/wgsl/check/predeclared.h"
#include "frontend/wgsl/syntax/token.h"
#include "frontend/wgsl/syntax/unicode.h"

namespace refract::wgsl_writer {

namespace {

// WGSL allows these, but wgpu does not.
constexpr std::string_view kWgpuKeywords =
    "array atomic binding_array bool demote f16 f32 handle i32 i64 inout ptr sampler signed u32 "
    "u64 "
    "vec2 vec3 vec4 ";

}  // namespace

text::Reservation ReservationOf(std::string_view name) {
  using enum text::Reservation;
  if (name == "_" || name.starts_with("rf_")) return kPrefix;
  if (IsKeyword(name) || text::WordSet<kWgpuKeywords>::Has(name)) return kKeyword;
  // These are the members of what atomicCompareExchangeWeak returns.
  if (name == "old_value" || name == "exchanged") return kLibrary;
  return wgsl::FindPredeclared(name).kind == wgsl::Predeclared::Kind::kNone ? kFree : kLibrary;
}

bool IsKeyword(std::string_view name) {
  return wgsl::ClassifyWord(name) != wgsl::TokenKind::kIdentifier;
}

bool IsIdentifier(std::string_view text) {
  if (text.empty() || IsDigit(text[0]) || text.starts_with("__")) return false;
  for (size_t at = 0; at < text.size();) {
    if (IsAscii(text[at])) {
      if (!IsWordCharacter(text[at++])) return false;
      continue;
    }
    const auto [code, length] = wgsl::DecodeCharacter(&text[at], text.data() + text.size());
    if (length == 0 || !(at == 0 ? wgsl::StartsIdentifier : wgsl::ContinuesIdentifier)(code)) {
      return false;
    }
    at += length;
  }
  return true;
}

}  // namespace refract::wgsl_writer
