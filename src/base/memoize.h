#pragma once

#include "base/id.h"

namespace refract {

// Returns the table's entry for the key, which `compute()` fills in the first time. An entry that
// converts to false counts as empty, so V is an id, a value or an optional. `compute` may use the
// table too.
template <typename Key, typename V, typename Compute>
V Memoize(IdMap<Key, V>& table, Key key, Compute compute) {
  if (const V known = table.Get(key)) return known;
  const V value = compute();
  return table[key] = value;
}

}  // namespace refract
