#include "backend/text/name_scope.h"

#include <algorithm>
#include <string>

#include "base/ascii.h"
#include "base/concat.h"

namespace refract::text {
namespace {

// Without a limit, a long name that is used often could make the output huge.
constexpr size_t kMaxLength = 128;

bool IsForCompilers(std::string_view text) {
  return text.size() > 1 && text[0] == '_' && (text[1] == '_' || IsUpper(text[1]));
}

bool IsIdentifier(std::string_view text) {
  return !text.empty() && text.size() <= kMaxLength && !IsDigit(text[0]) && !IsForCompilers(text) &&
         std::all_of(text.begin(), text.end(), [](char c) { return IsWordCharacter(c); });
}

// Makes a legal identifier: writes non-ASCII bytes in hexadecimal, and drops the leading
// underscores that C reserves for compilers.
std::string ToIdentifier(std::string_view text) {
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
  std::string_view legal = identifier;
  while (IsForCompilers(legal)) legal.remove_prefix(1);
  return std::string(legal.substr(0, kMaxLength));
}

}  // namespace

std::string_view NameScope::Claim(Name wanted, std::string_view if_unnamed) {
  if (!names_.IsOwn(wanted)) return Claim(wanted, if_unnamed, Reservation::kFree);
  // MakeLegal renames whatever the source starts with this prefix, so only our names have it.
  return names_[Take(Mend(Concat("rf_", ToIdentifier(names_[wanted]))))];
}

std::string_view NameScope::ClaimForMember(Name wanted, std::string_view if_unnamed) {
  const Name plain = names_.IsOwn(wanted) ? names_.Intern(names_[wanted]) : wanted;
  return Claim(plain, if_unnamed, Reservation::kLibrary);
}

std::string_view NameScope::Claim(Name wanted, std::string_view if_unnamed, Reservation tolerated) {
  const Name name = Take(MakeLegal(wanted ? wanted : names_.Intern(if_unnamed), tolerated));
  if (wanted) entries_[name].was_given = true;
  return names_[name];
}

Name NameScope::MakeLegal(Name name, Reservation tolerated) {
  Entry& entry = entries_[name];
  if (!entry.identifier) {
    const bool is_like_c = is_identifier_ == nullptr;
    const bool is_legal = is_like_c
                              ? IsIdentifier(names_[name])
                              : names_[name].size() <= kMaxLength && is_identifier_(names_[name]);
    entry.identifier = is_legal ? name : Mend(ToIdentifier(names_[name]));
    const std::string_view text = names_[entry.identifier];
    entry.reservation = reservations_(text);
    if (is_like_c) entry.reservation = std::max(entry.reservation, CommonReservation(text));
  }
  if (entry.reservation <= tolerated) return entry.identifier;
  const std::string_view text = names_[entry.identifier];
  return Mend(entry.reservation == Reservation::kPrefix ? Concat("my_", text) : Concat(text, '_'));
}

// A name that we made by C's rule may break the target's own, by having two underscores in a row.
Name NameScope::Mend(std::string text) {
  if (is_identifier_ != nullptr && !is_identifier_(text)) {
    const auto are_underscores = [](char a, char b) { return a == '_' && b == '_'; };
    text.erase(std::unique(text.begin(), text.end(), are_underscores), text.end());
  }
  return names_.Intern(text);
}

Name NameScope::Take(Name stem) {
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
  return name;
}

void NameScope::ReleaseTo(size_t depth) {
  for (; claims_.size() > depth; claims_.pop_back()) {
    const Claimed& claim = claims_.back();
    entries_[claim.name].taken = false;
    // Step back by at most one. Restoring the old suffix would make every later claim search again
    // through the names that the source itself uses, such as x_1, x_2 and so on.
    uint32_t& last_suffix = entries_[claim.stem].last_suffix;
    if (last_suffix > claim.previous_suffix) --last_suffix;
  }
}

}  // namespace refract::text
