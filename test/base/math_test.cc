#include "base/math/math.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <string_view>

#ifdef REFRACT_WITH_MPFR
#include <mpfr.h>
#endif

namespace refract::math {
namespace {

constexpr double kInf = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kPi = 0x1.921fb54442d18p+1;

using Function = double (*)(double, double);

template <double (*kFunction)(double)>
double Unary(double x, double /*unused*/) {
  return kFunction(x);
}

// Tells the zeros apart, but not the NaNs.
uint64_t BitsOf(double x) { return std::bit_cast<uint64_t>(std::isnan(x) ? kNan : x); }

// Calls `visit` with pairs of arguments that are the same on every system. They have magnitudes of
// every size, but mostly near 1, where the functions change most.
template <typename Visit>
void ForEachSample(Visit visit) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed)
  const auto next = [&](int index) {
    constexpr int kSpreads[] = {2, 8, 12, 70, 1075};
    const int spread = kSpreads[index % 5];
    const double fraction = (static_cast<double>(random() >> 11) * 0x1p-52) - 1;
    const double x = Scale(fraction, static_cast<int>(random() % (2 * spread)) - spread + 1);
    return index % 7 == 0 ? 1 + x : x;
  };
  for (int index = 0; index < 2000; ++index) {
    const double x = next(index);
    visit(x, next(index / 5));
  }
}

struct Row {
  std::string_view name;
  Function function;
};
constexpr Row kRows[] = {{"exp", Unary<Exp>},     {"exp2", Unary<Exp2>},   {"log", Unary<Log>},
                         {"log2", Unary<Log2>},   {"sinh", Unary<Sinh>},   {"cosh", Unary<Cosh>},
                         {"tanh", Unary<Tanh>},   {"asinh", Unary<Asinh>}, {"acosh", Unary<Acosh>},
                         {"atanh", Unary<Atanh>}, {"sin", Unary<Sin>},     {"cos", Unary<Cos>},
                         {"tan", Unary<Tan>},     {"asin", Unary<Asin>},   {"acos", Unary<Acos>},
                         {"atan", Unary<Atan>},   {"atan2", Atan2},        {"pow", Pow}};

TEST(Math, GivesWellKnownValues) {
  EXPECT_EQ(Exp(1), 2.71828182845904523536);
  EXPECT_EQ(Exp2(0.5), 1.41421356237309504880);
  EXPECT_EQ(Log(10), 2.30258509299404568402);
  EXPECT_EQ(Log2(10), 3.32192809488736234787);
  EXPECT_EQ(Pow(3, 0.5), 1.73205080756887729353);
  EXPECT_EQ(Sinh(1), 1.17520119364380145688);
  EXPECT_EQ(Cosh(1), 1.54308063481524377848);
  EXPECT_EQ(Tanh(1), 0.76159415595576488812);
  EXPECT_EQ(Asinh(1), 0.88137358701954302523);
  EXPECT_EQ(Acosh(2), 1.31695789692481670863);
  EXPECT_EQ(Atanh(0.5), 0.54930614433405484570);
  EXPECT_EQ(Sin(1), 0.84147098480789650665);
  EXPECT_EQ(Cos(1), 0.54030230586813971740);
  EXPECT_EQ(Tan(1), 1.55740772465490223051);
  EXPECT_EQ(Asin(0.5), 0.52359877559829887308);
  EXPECT_EQ(Acos(0.5), 1.04719755119659774615);
  EXPECT_EQ(Atan(2), 1.10714871779409050302);
  EXPECT_EQ(Sin(kPi), 1.22464679914735317723e-16);
  EXPECT_EQ(Sin(1e22), -0.85220084976718880177);
  // No double is closer to a multiple of pi/2.
  EXPECT_EQ(Cos(6381956970095103 * 0x1p797), -4.68716592425462761112e-19);
}

TEST(Math, IsExactWhereTheResultIs) {
  for (int n = -1074; n <= 1023; ++n) {
    ASSERT_EQ(Exp2(n), Scale(1, n));
    ASSERT_EQ(Log2(Scale(1, n)), n);
  }
  EXPECT_EQ(Pow(3, 33), 5559060566555523);
  EXPECT_EQ(Pow(81, 0.25), 3);
  EXPECT_EQ(Scale(3, -1075), 0x1p-1073);
  EXPECT_EQ(Scale(0x1p-1074, 2097), 0x1p1023);
}

TEST(Math, TreatsExtremesAsCDoes) {
  const struct {
    double actual, expected;
  } cases[] = {{Exp(-kInf), 0},        {Exp(710), kInf},
               {Exp2(1024), kInf},     {Log(0), -kInf},
               {Log(-1), kNan},        {Log(1), 0},
               {Log2(kInf), kInf},     {Pow(0, 2), 0},
               {Pow(0.5, kInf), 0},    {Pow(kInf, -1), 0},
               {Pow(1, kNan), 1},      {Pow(2, kNan), kNan},
               {Pow(2, 1e308), kInf},  {Sinh(-kInf), -kInf},
               {Cosh(0), 1},           {Tanh(-kInf), -1},
               {Asinh(-kInf), -kInf},  {Acosh(1), 0},
               {Atanh(-1), -kInf},     {Sin(-0.0), -0.0},
               {Sin(kInf), kNan},      {Cos(0), 1},
               {Asin(-1), -kPi / 2},   {Acos(1), 0},
               {Acos(-1), kPi},        {Acos(0), kPi / 2},
               {Atan(kInf), kPi / 2},  {Atan2(-0.0, -0.0), -kPi},
               {Atan2(0, 0), 0},       {Atan2(1, -0.0), kPi / 2},
               {Atan2(1, -kInf), kPi}, {Atan2(kInf, kInf), kPi / 4},
               {Min(0, -0.0), -0.0},   {Max(-0.0, 0), 0},
               {Min(kNan, 1), 1},      {Max(1, kNan), 1}};
  for (const auto& one : cases) {
    EXPECT_EQ(BitsOf(one.actual), BitsOf(one.expected)) << "case " << &one - cases;
  }
}

// The next test shows that these results are right, on a system that has MPFR.
TEST(Math, GivesTheSameBitsOnEverySystem) {
  uint64_t digest = 0;
  for (const Row& row : kRows) {
    ForEachSample([&](double x, double y) {
      digest = std::rotl(digest * 0x9E3779B97F4A7C15, 29) + BitsOf(row.function(x, y));
    });
  }
  EXPECT_EQ(digest, 15513564233976088661U);
}

#ifdef REFRACT_WITH_MPFR
using Exact = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

template <int (*kFunction)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)>
int Of(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*unused*/, mpfr_rnd_t rounding) {
  return kFunction(result, x, rounding);
}

// These are in the order of kRows.
constexpr Exact kExact[] = {
    Of<mpfr_exp>,  Of<mpfr_exp2>,  Of<mpfr_log>,   Of<mpfr_log2>,  Of<mpfr_sinh>, Of<mpfr_cosh>,
    Of<mpfr_tanh>, Of<mpfr_asinh>, Of<mpfr_acosh>, Of<mpfr_atanh>, Of<mpfr_sin>,  Of<mpfr_cos>,
    Of<mpfr_tan>,  Of<mpfr_asin>,  Of<mpfr_acos>,  Of<mpfr_atan>,  mpfr_atan2,    mpfr_pow};

TEST(Math, GivesTheDoubleThatMpfrDoes) {
  MPFR_DECL_INIT(first, 53);
  MPFR_DECL_INIT(second, 53);
  MPFR_DECL_INIT(result, 53);
  for (size_t index = 0; index < std::size(kRows); ++index) {
    ForEachSample([&](double x, double y) {
      if (kRows[index].name == "pow" && std::signbit(x)) return;
      mpfr_set_d(first, x, MPFR_RNDN);
      mpfr_set_d(second, y, MPFR_RNDN);
      kExact[index](result, first, second, MPFR_RNDN);
      const double expected = mpfr_get_d(result, MPFR_RNDN);
      const double actual = kRows[index].function(x, y);
      // Both sides round a subnormal twice.
      if (actual != expected && std::fabs(actual - expected) <= 0x1p-1074) return;
      EXPECT_EQ(BitsOf(actual), BitsOf(expected))
          << kRows[index].name << std::hexfloat << ' ' << x << ' ' << y;
    });
  }
  mpfr_free_cache();
}
#endif

}  // namespace
}  // namespace refract::math
