#include "judge.h"

#include <algorithm>
#include <limits>

namespace refract::ulp {
namespace {

constexpr double kWrong = std::numeric_limits<double>::infinity();

class Number {
 public:
  explicit Number(mpfr_prec_t precision) { mpfr_init2(value_, precision); }
  Number(const Number&) = delete;
  Number& operator=(const Number&) = delete;
  ~Number() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  mpfr_ptr Set(double x) {
    mpfr_set_d(value_, x, MPFR_RNDN);
    return value_;
  }

 private:
  mpfr_t value_;
};

class Judge {
 public:
  Judge(const Function& function, const Format& format, bool flushes)
      : function_(function), format_(format), flushes_(flushes) {}

  WorstError Measure(const Sample& sample, double result) {
    function_.exact(exact_.get(),
                    {x_.Set(sample.x), y_.Set(sample.y), z_.Set(sample.z), sample.n, format_});
    if (mpfr_regular_p(exact_.get()) == 0) {
      const double expected = mpfr_get_d(exact_.get(), MPFR_RNDN);
      const bool same = std::isnan(expected)
                            ? std::isnan(result)
                            : result == expected && std::signbit(result) == std::signbit(expected);
      return {same ? 0 : kWrong, sample, result, expected};
    }

    // From here on, values are counted in units in the last place.
    const int unit =
        static_cast<int>(std::clamp<mpfr_exp_t>(mpfr_get_exp(exact_.get()) - 1,
                                                format_.min_exponent(), format_.max_exponent())) -
        (format_.precision() - 1);
    mpfr_mul_2si(exact_.get(), exact_.get(), -unit, MPFR_RNDN);
    mpfr_rint(rounded_.get(), exact_.get(), MPFR_RNDN);
    const double expected =
        RoundToFloat(std::ldexp(mpfr_get_d(rounded_.get(), MPFR_RNDN), unit), format_.bits);
    return {Distance(result, expected, unit), sample, result, expected};
  }

 private:
  double Distance(double result, double expected, int unit) {
    if (std::isnan(result)) return kWrong;
    if (flushes_ && result == 0 && std::fabs(expected) <= format_.smallest_normal()) return 0;
    const bool must_round = function_.Bound(format_) == kCorrectlyRounded;
    if (result == expected && (must_round || std::isinf(result))) return 0;
    // We count infinity as the power of two that would follow the largest finite number.
    const double units =
        std::isinf(result)
            ? std::copysign(std::ldexp(1.0, format_.max_exponent() + 1 - unit), result)
            : std::ldexp(result, -unit);
    mpfr_sub_d(exact_.get(), must_round ? rounded_.get() : exact_.get(), units, MPFR_RNDN);
    return std::fabs(mpfr_get_d(exact_.get(), MPFR_RNDN));
  }

  const Function& function_;
  const Format& format_;
  bool flushes_;
  Number x_{64}, y_{64}, z_{64}, rounded_{64};
  // The terms of an fma can differ by the whole exponent range, and their sum must be exact so that
  // it is rounded only once.
  Number exact_{function_.Reads('z') ? 4400 : 128};
};

}  // namespace

WorstError FindWorstError(const Function& function, const Format& format, bool flushes,
                          std::span<const Sample> samples, std::span<const double> results) {
  flushes |= function.may_flush;
  Judge judge(function, format, flushes);
  WorstError worst;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    if (flushes && (format.IsSubnormal(sample.x) || format.IsSubnormal(sample.y) ||
                    format.IsSubnormal(sample.z))) {
      continue;
    }
    if (function.domain != nullptr && !function.domain(sample.x, sample.y, sample.z)) continue;
    const WorstError error = judge.Measure(sample, results[i]);
    if (error.ulp > worst.ulp) worst = error;
  }
  return worst;
}

}  // namespace refract::ulp
