// The answers of the clGet*Info calls, and the lists that other calls take and give.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "icd/object.h"

namespace refract::icd {

struct Info {
  std::vector<std::byte> bytes;
};

// Callers must name T, because the specification fixes the answer's type, whatever type the value
// has here.
template <typename T>
Info List(const std::vector<std::type_identity_t<T>>& values) {
  const auto bytes = std::as_bytes(std::span(values));
  return {{bytes.begin(), bytes.end()}};
}

template <typename T>
Info Value(std::type_identity_t<T> value) {
  return List<T>({value});
}

template <typename T>
Info HandleValue(const Ref<T>& object) {
  return Value<void*>(HandleOf(object));
}

Info Text(std::string_view text);

[[noreturn]] void UnknownQuery(cl_uint name);

// Copies an answer to the application, through the last three parameters that every query has.
void Deliver(const Info& info, size_t capacity, void* value, size_t* size);

// Does the same for a call whose capacity and result count items instead of bytes.
template <typename T>
void DeliverList(const std::vector<T>& items, cl_uint capacity, T* out, cl_uint* count) {
  Require(out == nullptr || capacity != 0, CL_INVALID_VALUE, "the list has room for 0 entries");
  if (out != nullptr) std::copy_n(items.begin(), std::min<size_t>(capacity, items.size()), out);
  if (count != nullptr) *count = items.size();
}

// A list of names and values that ends in 0. It may be null.
template <typename T>
struct Properties {
  // Fails with `code` if a name is repeated, or is not one of `known`.
  Properties(const T* list, std::initializer_list<T> known, cl_int code) {
    if (list == nullptr) return;
    for (; *list != 0; list += 2) {
      Require(std::ranges::count(known, *list) != 0, code, "property ", *list, " is unsupported");
      Require(values.emplace(list[0], list[1]).second, code, "property ", *list, " is repeated");
      as_given.insert(as_given.end(), list, list + 2);
    }
    as_given.push_back(0);
  }

  T Get(T name, T fallback) const { return values.contains(name) ? values.at(name) : fallback; }

  std::map<T, T> values;
  std::vector<T> as_given;
};

}  // namespace refract::icd
