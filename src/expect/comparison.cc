#include "expect/comparison.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/concat.h"
#include "base/numbers.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::expect {
namespace {

using host::Scalar;
using host::WideInteger;

constexpr size_t kMismatchesShown = 8;

// Numbers the values of a type in increasing order, so that the difference between the ranks of two
// floats is their distance in ULPs.
WideInteger Rank(Scalar scalar) {
  if (!scalar.is_float()) return scalar.AsInteger();
  const WideInteger magnitude = scalar.bits & LowBits(host::InfoOf(scalar.type).bits - 1);
  return magnitude == scalar.bits ? magnitude : -magnitude;
}

std::string Hexadecimal(Scalar scalar) {
  std::array<char, 16> digits;
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), scalar.bits, 16).ptr;
  return Concat("0x", std::string_view(digits.data(), end));
}

class Mismatches {
 public:
  Mismatches(std::string_view name, const host::Layout& layout) : name_(name), layout_(layout) {}

  void Add(size_t position, const std::string& actual, const std::string& expected) {
    if (++count_ > kMismatchesShown) return;
    std::string path(name_);
    layout_.Locate(position, &path);
    Append(lines_, "\n  ", path, " is ", actual, ", expected ", expected);
  }

  std::string Report(size_t total) const {
    if (count_ == 0) return {};
    return Concat(count_, " of the ", total, " values of '", name_, count_ == 1 ? "' is" : "' are",
                  " wrong", lines_, count_ > kMismatchesShown ? "\n  ..." : "");
  }

 private:
  std::string_view name_;
  const host::Layout& layout_;
  size_t count_ = 0;
  std::string lines_;
};

std::string WrongLength(std::string_view name, size_t actual, size_t expected) {
  return Concat('\'', name, "' holds ", actual, " values, but ", expected, " are expected");
}

}  // namespace

Tolerance ParseTolerance(std::string_view text) {
  Tolerance tolerance;
  while (!text.empty()) {
    const auto [key, value] = host::ParseAssignment(host::TakeWord(text));
    if (value.starts_with('-')) throw host::UsageError("a tolerance cannot be negative");
    if (key == "abs") {
      tolerance.absolute = host::ParseDecimal(value);
    } else if (key == "rel") {
      tolerance.relative = host::ParseDecimal(value);
    } else if (key == "ulp") {
      tolerance.ulps = host::ParseCount(value);
    } else {
      throw host::UsageError(Concat("unknown tolerance '", key, "'; there are abs, rel and ulp"));
    }
  }
  return tolerance;
}

void RequireSomeValue(const host::ValueList& expected) {
  const auto is_any = [](const host::Literal& value) {
    return value.kind == host::Literal::Kind::kAny;
  };
  if (std::ranges::all_of(expected.values, is_any)) {
    throw host::UsageError("this checks nothing: it needs a value other than '_' and '...'");
  }
}

bool IsClose(Scalar actual, Scalar expected, const Tolerance& tolerance) {
  const WideInteger signed_steps = Rank(actual) - Rank(expected);
  const WideInteger steps = signed_steps < 0 ? -signed_steps : signed_steps;
  auto size = static_cast<double>(expected.AsInteger());
  auto difference = static_cast<double>(steps);
  if (actual.is_float()) {
    const double value = actual.AsFloat();
    size = expected.AsFloat();
    if (std::isnan(value) || std::isnan(size)) return std::isnan(value) && std::isnan(size);
    if (std::isinf(value) || std::isinf(size)) return value == size;
    difference = std::abs(value - size);
  }
  return steps <= tolerance.ulps || difference <= tolerance.absolute ||
         difference <= tolerance.relative * std::abs(size);
}

std::string Compare(std::string_view name, const host::Contents& actual,
                    const host::ValueList& expected, const Tolerance& tolerance) {
  const size_t count = expected.values.size();
  if (count > actual.scalar_count()) return WrongLength(name, actual.scalar_count(), count);
  if (count < actual.scalar_count() && !expected.open_ended) {
    return WrongLength(name, actual.scalar_count(), count) + "; end with '...' to leave the rest";
  }

  const bool exact = tolerance.absolute == 0 && tolerance.relative == 0 && tolerance.ulps == 0;
  Mismatches mismatches(name, actual.layout);
  for (size_t position = 0; position < count; ++position) {
    const host::Literal& literal = expected.values[position];
    if (literal.kind == host::Literal::Kind::kAny) continue;
    const Scalar value = actual[position];
    const Scalar wanted = literal.As(value.type);
    if (exact && literal.kind == host::Literal::Kind::kBitPattern) {
      if (value.bits != wanted.bits) {
        mismatches.Add(position, Hexadecimal(value), Hexadecimal(wanted));
      }
    } else if (!IsClose(value, wanted, tolerance)) {
      mismatches.Add(position, value.ToString(), wanted.ToString());
    }
  }
  return mismatches.Report(count);
}

std::string Compare(std::string_view name, const host::Contents& actual,
                    const host::Contents& expected, const Tolerance& tolerance) {
  const size_t count = expected.scalar_count();
  if (count != actual.scalar_count()) return WrongLength(name, actual.scalar_count(), count);
  Mismatches mismatches(name, actual.layout);
  for (size_t position = 0; position < count; ++position) {
    if (IsClose(actual[position], expected[position], tolerance)) continue;
    mismatches.Add(position, actual[position].ToString(), expected[position].ToString());
  }
  return mismatches.Report(count);
}

}  // namespace refract::expect
