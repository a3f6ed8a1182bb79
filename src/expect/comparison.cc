#include "expect/comparison.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "base/concat.h"
#include "base/numbers.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::expect {
namespace {

using host::Scalar;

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

uint64_t StepsBetween(Scalar first, Scalar second) {
  return MagnitudeOf(Rank(first) - Rank(second));
}

// A NaN is infinitely far from any number.
double ErrorOf(Scalar actual, Scalar expected) {
  if (!actual.is_float()) return static_cast<double>(StepsBetween(actual, expected));
  const double error = std::abs(actual.AsFloat() - expected.AsFloat());
  return std::isnan(error) ? std::numeric_limits<double>::infinity() : error;
}

// Counts a buffer's wrong values, or a texture's wrong pixels. Positions must come in order.
class Mismatches {
 public:
  // If all of a texture's `expected` values are known, each wrong pixel is shown whole.
  Mismatches(std::string_view name, const host::Contents& actual,
             const host::Contents* expected = nullptr)
      : name_(name),
        actual_(actual),
        expected_(expected),
        unit_(actual.texture ? actual.texture->format->channels : 1) {}

  void Add(size_t position, Scalar expected, bool as_bits = false) {
    const Scalar value = actual_[position];
    const bool is_new = std::exchange(last_unit_, position / unit_) != position / unit_;
    if (is_new) ++count_;
    if (HasRows()) Enclose(position / unit_ / actual_.texture->samples);
    if (const double error = ErrorOf(value, expected); error > largest_error_) {
      largest_error_ = error;
      worst_ = position;
      worst_expected_ = expected;
    }
    if (expected_ != nullptr && unit_ > 1) {
      if (is_new && ++line_count_ <= kMismatchesShown) ShowPixel(last_unit_ * unit_);
      return;
    }
    if (++line_count_ > kMismatchesShown) return;
    Append(lines_, "\n  ", PathOf(position), " is ",
           as_bits ? Hexadecimal(value) : value.ToString(), ", expected ",
           as_bits ? Hexadecimal(expected) : expected.ToString());
  }

  std::string Report(size_t scalars, const Tolerance& tolerance) const {
    const size_t total = (scalars + unit_ - 1) / unit_;
    const size_t allowed = std::max<size_t>(
        tolerance.outliers,
        static_cast<size_t>(static_cast<double>(total) * tolerance.outlier_percentage / 100));
    if (count_ <= allowed) return {};
    return Concat(count_, " of the ", total, actual_.texture ? " pixels of '" : " values of '",
                  name_, count_ == 1 ? "' is" : "' are", " wrong",
                  allowed == 0 ? "" : Concat(", and only ", allowed, " may be"), lines_,
                  line_count_ > kMismatchesShown ? Concat("\n  ...", Area()) : "",
                  "\n  the largest error is ", LargestError(), ", at ", PathOf(worst_));
  }

 private:
  std::string PathOf(size_t position) const {
    std::string path(name_);
    actual_.layout.Locate(position, &path);
    return path;
  }

  bool HasRows() const { return actual_.texture && actual_.texture->levels == 1; }

  void Enclose(size_t pixel) {
    const size_t width = actual_.texture->size[0];
    columns_ = {std::min(columns_.first, pixel % width), std::max(columns_.second, pixel % width)};
    rows_ = {std::min(rows_.first, pixel / width), pixel / width};
  }

  std::string Area() const {
    if (!HasRows()) return {};
    return Concat("\n  they lie in rows ", rows_.first, " to ", rows_.second, " and columns ",
                  columns_.first, " to ", columns_.second);
  }

  void ShowPixel(size_t first) {
    const auto channels = [&](const host::Contents& contents) {
      std::string text;
      for (size_t at = first; at < first + unit_; ++at)
        Append(text, at == first ? "(" : ", ", contents[at].ToString());
      return text + ')';
    };
    const std::string path = PathOf(first);
    Append(lines_, "\n  ", path.substr(0, path.rfind('[')), " is ", channels(actual_),
           ", expected ", channels(*expected_));
  }

  std::string LargestError() const {
    const Scalar worst = actual_[worst_];
    if (worst.is_float()) {
      return FormatFloat(largest_error_, std::max(host::InfoOf(worst.type).bits, 32U));
    }
    return Concat(StepsBetween(worst, worst_expected_));
  }

  std::string_view name_;
  const host::Contents& actual_;
  const host::Contents* expected_;
  size_t unit_;  // How many scalars are counted as one.
  size_t last_unit_ = SIZE_MAX;
  size_t count_ = 0;
  size_t line_count_ = 0;  // This includes the lines that are not shown.
  std::pair<size_t, size_t> rows_ = {SIZE_MAX, 0};
  std::pair<size_t, size_t> columns_ = {SIZE_MAX, 0};
  double largest_error_ = -1;
  size_t worst_ = 0;
  Scalar worst_expected_;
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
    } else if (key == "outliers" && value.ends_with('%')) {
      tolerance.outlier_percentage = host::ParseDecimal(value.substr(0, value.size() - 1));
      if (tolerance.outlier_percentage >= 100) {
        throw host::UsageError("this checks nothing: the outliers must be fewer than 100%");
      }
    } else if (key == "outliers") {
      tolerance.outliers = host::ParseCount(value);
    } else {
      throw host::UsageError(
          Concat("unknown tolerance '", key, "'; there are abs, rel, ulp and outliers"));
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
  const uint64_t steps = StepsBetween(actual, expected);
  auto size = ToFloat<double>(expected.AsInteger());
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
  Mismatches mismatches(name, actual);
  for (size_t position = 0; position < count; ++position) {
    const host::Literal& literal = expected.values[position];
    if (literal.kind == host::Literal::Kind::kAny) continue;
    const Scalar value = actual[position];
    const Scalar wanted = literal.As(value.type);
    if (exact && literal.kind == host::Literal::Kind::kBitPattern) {
      if (value.bits != wanted.bits) mismatches.Add(position, wanted, /*as_bits=*/true);
    } else if (!IsClose(value, wanted, tolerance)) {
      mismatches.Add(position, wanted);
    }
  }
  return mismatches.Report(count, tolerance);
}

std::string Compare(std::string_view name, const host::Contents& actual,
                    const host::Contents& expected, const Tolerance& tolerance) {
  const size_t count = expected.scalar_count();
  if (count != actual.scalar_count()) return WrongLength(name, actual.scalar_count(), count);
  Mismatches mismatches(name, actual, &expected);
  for (size_t position = 0; position < count; ++position) {
    if (IsClose(actual[position], expected[position], tolerance)) continue;
    mismatches.Add(position, expected[position]);
  }
  return mismatches.Report(count, tolerance);
}

}  // namespace refract::expect
