#include "backend/c_family/name_scope.h"

#include <string>

#include "base/concat.h"

namespace refract::c_family {
namespace {

constexpr std::string_view kKeywords =
    "INFINITY MAXFLOAT NAN NULL asm auto break case const constant continue default defined do "
    "else enum extern false for goto if inline intptr_t kernel linux main ptrdiff_t register "
    "restrict return signed size_t sizeof static struct switch true typedef typeof uintptr_t union "
    "unix unsigned void volatile while CHAR_BIT CHAR_MAX CHAR_MIN INT_MAX INT_MIN LONG_MAX "
    "LONG_MIN SCHAR_MAX SCHAR_MIN SHRT_MAX SHRT_MIN UCHAR_MAX UINT_MAX ULONG_MAX USHRT_MAX ";

constexpr std::string_view kPrefixes = "rf_ DBL_ FLT_ FP_ HALF_ HUGE_VAL M_ ";

constexpr std::string_view kScalars =
    "bfloat bool char double float half int long short uchar uint ulong ushort ";

constexpr std::string_view kLibrary =
    "abs acos acosh all any asin asinh atan atan2 atanh ceil clamp clz copysign cos cosh cospi "
    "cross ctz distance dot exp exp10 exp2 fabs fdim floor fma fmax fmin fmod fract frexp hadd "
    "ilogb isfinite isinf isnan isnormal isordered isunordered ldexp length log log10 log2 mad24 "
    "max memory_order memory_scope min mix modf mul24 nextafter normalize popcount pow powr rhadd "
    "rint rotate round rsqrt select sign signbit sin sincos sinh sinpi smoothstep sqrt step tan "
    "tanh tanpi trunc ";

constexpr std::string_view kLibraryPrefixes =
    "atomic_compare_ atomic_exchange atomic_fetch_ atomic_flag atomic_load atomic_store "
    "memory_order_ memory_scope_ ";

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }
bool IsWordCharacter(char c) {
  return IsDigit(c) || IsUpper(c) || (c >= 'a' && c <= 'z') || c == '_';
}

// Such as "uint", "packed_half3", "float4x4", "atomic_int" or "uint8_t".
bool IsNumericType(std::string_view name) {
  for (const std::string_view prefix : {"packed_", "atomic_", "simdgroup_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  if (name.ends_with("_t")) name.remove_suffix(2);
  while (!name.empty() && (IsDigit(name.back()) || name.back() == 'x')) name.remove_suffix(1);
  return WordSet<kScalars>::Has(name);
}

// Spells other bytes in hexadecimal, and drops leading underscores that only a compiler may use.
std::string ToIdentifier(std::string_view text) {
  while (text.size() > 1 && text[0] == '_' && (text[1] == '_' || IsUpper(text[1]))) {
    text.remove_prefix(1);
  }
  constexpr std::string_view kHexDigits = "0123456789abcdef";
  std::string identifier = text.empty() || IsDigit(text[0]) ? "v" : "";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (IsWordCharacter(c)) {
      identifier += c;
    } else if (byte < 0x80) {
      identifier += '_';
    } else {
      if (byte >= 0xC0) identifier += 'u';  // A character starts here.
      Append(identifier, kHexDigits[byte >> 4], kHexDigits[byte & 15]);
    }
  }
  return identifier;
}

}  // namespace

Reservation CommonReservation(std::string_view name) {
  if (WordSet<kPrefixes>::HasPrefixOf(name) || WordSet<kLibraryPrefixes>::HasPrefixOf(name)) {
    return Reservation::kPrefix;
  }
  if (WordSet<kKeywords>::Has(name) || IsNumericType(name)) return Reservation::kKeyword;
  return WordSet<kLibrary>::Has(name) ? Reservation::kLibrary : Reservation::kFree;
}

std::string_view NameScope::Claim(Name wanted, std::string_view if_unnamed) {
  if (!wanted) wanted = names_.Intern(if_unnamed);
  Name legal = entries_.Get(wanted).legal;
  if (!legal) {
    legal = MakeLegal(wanted, Reservation::kFree);
    entries_[wanted].legal = legal;
  }
  return Take(legal);
}

std::string_view NameScope::ClaimForMember(Name wanted, std::string_view if_unnamed) {
  return Take(MakeLegal(wanted ? wanted : names_.Intern(if_unnamed), Reservation::kLibrary));
}

Name NameScope::MakeLegal(Name name, Reservation tolerated) {
  std::string text = ToIdentifier(names_[name]);
  const Reservation reservation = reservations_(text);
  if (reservation == Reservation::kPrefix) {
    text.insert(0, "my_");
  } else if (reservation > tolerated) {
    text += '_';
  }
  return names_.Intern(text);
}

std::string_view NameScope::Take(Name stem) {
  const uint32_t previous_suffix = entries_.Get(stem).last_suffix;
  Name name = stem;
  while (entries_.Get(name).taken) {
    const std::string_view text = names_[stem];
    // No keyword, builtin or helper ends in an underscore and a number.
    name =
        names_.Intern(Concat(text, text.ends_with('_') ? "" : "_", ++entries_[stem].last_suffix));
  }
  entries_[name].taken = true;
  claims_.push_back({name, stem, previous_suffix});
  return names_[name];
}

void NameScope::ReleaseTo(size_t depth) {
  for (; claims_.size() > depth; claims_.pop_back()) {
    const Claimed& claim = claims_.back();
    entries_[claim.name].taken = false;
    entries_[claim.stem].last_suffix = claim.previous_suffix;
  }
}

}  // namespace refract::c_family
