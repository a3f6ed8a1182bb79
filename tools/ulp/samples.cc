#include "samples.h"

#include <climits>
#include <limits>
#include <numbers>
#include <random>

namespace refract::ulp {
namespace {

std::vector<double> SpecialValues(const Format& format) {
  std::vector<double> values = {std::numeric_limits<double>::quiet_NaN()};
  for (const double magnitude :
       {0.0, DecodeFloat(1, format.bits), format.smallest_normal(), 0.5, 1.0, 1.5, 2.0, 3.0,
        LargestFloat(format.bits), std::numeric_limits<double>::infinity()}) {
    values.insert(values.end(), {magnitude, -magnitude});
  }
  return values;
}

template <typename T>
void Combine(std::vector<Sample>& samples, T Sample::* member, const std::vector<T>& values) {
  std::vector<Sample> combined;
  for (Sample sample : samples) {
    for (const T value : values) {
      sample.*member = value;
      combined.push_back(sample);
    }
  }
  samples = std::move(combined);
}

class Generator {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): runs must repeat.
  explicit Generator(const Format& format) : format_(format) {}

  Sample Next(const Function& function) {
    Sample sample = {.x = Real()};
    // We choose an exponent for which pow(x, power) stays roughly within the format's range.
    const double power = Signed() * format_.max_exponent() / std::log2(std::fabs(sample.x));
    if (function.Reads('y')) sample.y = Below(3) == 0 ? Round(power) : Real();
    if (function.Reads('z')) sample.z = Below(2) == 0 ? Nudge(-sample.x * sample.y) : Real();
    if (function.Reads('n')) {
      const double n = Below(2) == 0 ? power : std::ldexp(Signed(), Below(13));
      sample.n = std::fabs(n) < INT_MAX ? static_cast<int>(n) : 0;
    }
    return sample;
  }

 private:
  int Below(int limit) { return static_cast<int>(random_() % limit); }
  double Signed() { return std::ldexp(static_cast<double>(static_cast<int64_t>(random_())), -63); }
  double Round(double x) const { return RoundToFloat(x, format_.bits); }
  double Decode(uint64_t bits) const {
    return DecodeFloat(bits & LowBits(format_.bits), format_.bits);
  }
  // Moves by up to two representable values.
  double Nudge(double x) { return Decode(EncodeFloat(x, format_.bits) + Below(5) - 2); }

  double Real() {
    switch (Below(8)) {
      case 0:
      case 1:
        return Decode(random_());
      case 2:
        return Round(Signed());
      case 3:
        return Round(1 + Tiny());
      case 4:
        return Nudge(WholeNumber() * std::numbers::pi / 2);
      case 5:
        return Nudge(WholeNumber() / 2);
      default: {
        const int exponent = Below(16) - 4;
        return Round(std::ldexp(Signed(), exponent));
      }
    }
  }

  double Tiny() {
    const int exponent = -Below(format_.precision());
    return std::ldexp(Signed(), exponent);
  }

  double WholeNumber() {
    const int exponent = Below(format_.precision());
    return std::round(std::ldexp(Signed(), exponent));
  }

  const Format& format_;
  std::mt19937_64 random_;
};

}  // namespace

std::vector<Sample> ChooseSamples(const Function& function, const Format& format, size_t count) {
  std::vector<Sample> samples(1);
  const std::vector<double> special = SpecialValues(format);
  Combine(samples, &Sample::x, special);
  if (function.Reads('y')) Combine(samples, &Sample::y, special);
  if (function.Reads('z')) Combine(samples, &Sample::z, special);
  if (function.Reads('n')) Combine(samples, &Sample::n, {0, 1, -1, 2, -2, 3, -3, INT_MAX, INT_MIN});

  Generator generator(format);
  for (size_t i = 0; i < count; ++i) samples.push_back(generator.Next(function));
  return samples;
}

}  // namespace refract::ulp
