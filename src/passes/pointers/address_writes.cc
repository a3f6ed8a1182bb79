#include "passes/pointers/address_writes.h"

#include <algorithm>

namespace refract::passes::pointers {
namespace {

bool Overlap(Congruence first, int64_t first_size, Congruence second, int64_t second_size) {
  const Congruence distance = second.Plus({-first.offset, first.stride});
  if (distance.is_exact()) return -second_size < distance.offset && distance.offset < first_size;
  return distance.offset < first_size || distance.stride - distance.offset < second_size;
}

}  // namespace

void Periods::Add(Moment start, Moment end) {
  if (start == end) return;
  DropAfter(start);
  periods_.push_back({start, end});
}

void Periods::DropAfter(Moment start) {
  while (!periods_.empty() && periods_.back().start >= start) periods_.pop_back();
}

bool Periods::Has(Moment moment) const {
  const auto period = std::ranges::lower_bound(periods_, moment, {}, &Period::end);
  return period != periods_.end() && period->start < moment;
}

void AddressWrites::Add(Moment moment, Congruence bytes, uint32_t size) {
  const Write write = {moment, bytes, size};
  if (bytes.is_exact()) {
    exact_.emplace(bytes.offset, write);
  } else {
    strided_.push_back(write);
  }
  largest_size_ = std::max(largest_size_, size);
}

bool AddressWrites::AnyOverlaps(Congruence bytes, uint32_t size,
                                absl::FunctionRef<bool(Moment)> counts) const {
  const auto matches = [&](const Write& write) {
    return Overlap(write.bytes, write.size, bytes, size) && counts(write.moment);
  };
  const auto first =
      bytes.is_exact() ? exact_.lower_bound(bytes.offset - largest_size_) : exact_.begin();
  const auto last = bytes.is_exact() ? exact_.upper_bound(bytes.offset + size) : exact_.end();
  return std::any_of(first, last, [&](const auto& entry) { return matches(entry.second); }) ||
         std::ranges::any_of(strided_, matches);
}

}  // namespace refract::passes::pointers
