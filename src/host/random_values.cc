#include "host/random_values.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::host {
namespace {

constexpr const char* kForm = "random values are written random:[COUNT:]seed=N[:LOW..HIGH]";

uint32_t SeedOf(std::string_view text) {
  if (!Consume(text, "seed=")) throw UsageError(kForm);
  return ParseCount(TakeUntil(text, ':'));
}

Literal ParseBound(std::string_view text) {
  const ValueList list = ParseValueList(text);
  if (list.values.size() != 1 || list.open_ended) throw UsageError(kForm);
  return list.values.front();
}

}  // namespace

RandomValues::RandomValues(std::string_view text) : engine_(SeedOf(text)) {
  TakeUntil(text, ':');
  if (text.empty()) return;
  const size_t dots = text.find("..");
  if (dots == std::string_view::npos) throw UsageError(kForm);
  range_ = {ParseBound(text.substr(0, dots)), ParseBound(text.substr(dots + 2))};
}

Scalar RandomValues::Next(ScalarType type) {
  constexpr const char* kWrongRange = "a random range must be finite, and start at its lower end";
  const uint64_t word = engine_();
  const ScalarInfo& info = InfoOf(type);
  if (info.kind == ScalarInfo::Kind::kFloat) {
    const double low = range_ ? range_->low.As(type).AsFloat() : 0;
    const double high = range_ ? range_->high.As(type).AsFloat() : 1;
    if (!std::isfinite(high - low) || low > high) throw UsageError(kWrongRange);
    // An explicit fma rounds in the same way whether or not the compiler contracts expressions.
    const double value = std::fma(static_cast<double>(word >> 11) * 0x1p-53, high - low, low);
    return {type, EncodeFloat(std::min(value, high), info.bits)};
  }
  if (!range_)
    return {type, word & (info.kind == ScalarInfo::Kind::kBool ? 1 : LowBits(info.bits))};
  const WideInteger low = range_->low.As(type).AsInteger();
  const WideInteger high = range_->high.As(type).AsInteger();
  if (low > high) throw UsageError(kWrongRange);
  const uint64_t span = MagnitudeOf(high - low);
  const uint64_t offset = span == UINT64_MAX ? word : word % (span + 1);
  return {type, static_cast<uint64_t>(low + offset) & LowBits(info.bits)};
}

}  // namespace refract::host
