// The terms in which reflection_fields.h describes a struct or an enum.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace refract {

// Fields<T> names T's counterpart in C, and its Visit(object, field) has one row for each field:
//
//   field(key, value, place in the C struct, whether the JSON has it = true)
//
// The rows are in the JSON's order. It also omits a std::optional that is empty. The other forms
// have every field. A reader fills the fields row by row, so whether the JSON has one must be
// worked out after the rows that it depends on.
template <typename T>
struct Fields;

template <typename T>
concept HasFields = requires { typename Fields<std::remove_const_t<T>>::C; };

template <HasFields T>
void VisitFields(T& object, auto&& visitor) {
  auto field = [&](const char* key, auto& value, auto place_in_c, bool is_in_json = true) {
    visitor(key, value, place_in_c, is_in_json);
  };
  Fields<std::remove_const_t<T>>::Visit(object, field);
}

// The place of a list, which takes two members of a C struct.
template <typename C, typename Items>
struct CList {
  constexpr CList(Items C::* first, size_t C::* length) : items(first), count(length) {}
  Items C::* items;
  size_t C::* count;
};

// The key of a struct whose own fields go directly into the enclosing JSON object.
inline constexpr const char* kFlattened = nullptr;

// NamesOf(Enum) gives the JSON's names of the enumerators, in order. Enums only ever grow at the
// end, so comparing their last values shows that the C++ enum, the C enum and the names match.
template <auto kLast, uint32_t kLastInC>
constexpr auto EnumNames(std::same_as<const char*> auto... names) {
  static_assert(static_cast<uint32_t>(kLast) == kLastInC && sizeof...(names) == kLastInC + 1);
  return std::array{names...};
}

}  // namespace refract
