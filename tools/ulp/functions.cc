#include "functions.h"

#include <cctype>
#include <cmath>

#include "exact.h"

namespace refract::ulp {
namespace {

bool HasNoNan(double x, double y, double /*z*/) { return !std::isunordered(x, y); }

// min and max of +0 and -0 may give either, so that case is not judged.
bool AreNotBothZero(double x, double y, double /*z*/) { return x != 0 || y != 0; }

bool AreFiniteAndNotBothZero(double x, double y, double z) {
  return std::isfinite(x) && std::isfinite(y) && AreNotBothZero(x, y, z);
}

bool IsRange(double /*x*/, double y, double z) { return y <= z && y != 0 && z != 0; }

bool HasGamma(double x, double /*y*/, double /*z*/) { return x > 0 || x < std::ceil(x); }

bool HasDirection(double x, double y, double z) {
  return std::isfinite(z) && AreFiniteAndNotBothZero(x, y, z);
}

// Without cancellation, both a fused and an unfused mad are within one ulp.
bool CannotCancel(double x, double y, double z) { return x * y > 0x1p-10 && z > 0; }

bool IsHalfAngle(double x, double /*y*/, double /*z*/) { return !(std::fabs(x) > 0x1p16); }

// The specification gives the native functions no bound and no range. We measure them on a range
// that avoids all their zeros.
bool IsModerate(double x, double y, double /*z*/) {
  return x >= 0.125 && x <= 0.75 && (y == 0 || (y >= 0.125 && y <= 8));
}

constexpr Function Half(std::string_view name, std::string_view expression, Exact exact,
                        Domain domain = nullptr) {
  return {name,   expression,        exact, 8192, kNoSuchOverload, kNoSuchOverload,
          domain, /*may_flush=*/true};
}

constexpr Function Native(std::string_view name, std::string_view expression, Exact exact) {
  return {name, expression, exact, kUnbounded, kNoSuchOverload, kNoSuchOverload, IsModerate};
}

// A name such as "frexp.exp" stands for the value that the builtin stores through that parameter.
constexpr Function kFunctions[] = {
    {"x+y", "(x + y)", Binary<mpfr_add>},
    {"x-y", "(x - y)", Binary<mpfr_sub>},
    {"x*y", "(x * y)", Binary<mpfr_mul>},
    {"x/y", "(x / y)", Binary<mpfr_div>, 2.5, 1, kCorrectlyRounded},
    {"1/x", "(1 / x)", Reciprocal, 2.5, 1, kCorrectlyRounded},

    {"acos", "acos(x)", Unary<mpfr_acos>, 4, 2},
    {"acosh", "acosh(x)", Unary<mpfr_acosh>, 4, 2},
    {"acospi", "acospi(x)", Unary<mpfr_acospi>, 5, 2},
    {"asin", "asin(x)", Unary<mpfr_asin>, 4, 2},
    {"asinh", "asinh(x)", Unary<mpfr_asinh>, 4, 2},
    {"asinpi", "asinpi(x)", Unary<mpfr_asinpi>, 5, 2},
    {"atan", "atan(x)", Unary<mpfr_atan>, 5, 2},
    {"atan2", "atan2(x, y)", Binary<mpfr_atan2>, 6, 2},
    {"atan2pi", "atan2pi(x, y)", Binary<mpfr_atan2pi>, 6, 2},
    {"atanh", "atanh(x)", Unary<mpfr_atanh>, 5, 2},
    {"atanpi", "atanpi(x)", Unary<mpfr_atanpi>, 5, 2},
    {"cbrt", "cbrt(x)", Unary<mpfr_cbrt>, 2, 2},
    {"ceil", "ceil(x)", Unary<mpfr_rint_ceil>},
    {"clamp", "clamp(x, y, z)", Clamp, 0, 0, 0, IsRange},
    {"copysign", "copysign(x, y)", Binary<mpfr_copysign>, 0, 0, 0, HasNoNan},
    {"cos", "cos(x)", Unary<mpfr_cos>, 4, 2},
    {"cosh", "cosh(x)", Unary<mpfr_cosh>, 4, 2},
    {"cospi", "cospi(x)", Unary<mpfr_cospi>, 4, 2},
    {"degrees", "degrees(x)", Degrees, 2, 2},
    {"erf", "erf(x)", Unary<mpfr_erf>, 16, 4},
    {"erfc", "erfc(x)", Unary<mpfr_erfc>, 16, 4},
    {"exp", "exp(x)", Unary<mpfr_exp>, 3, 2},
    {"exp10", "exp10(x)", Unary<mpfr_exp10>, 3, 2},
    {"exp2", "exp2(x)", Unary<mpfr_exp2>, 3, 2},
    {"expm1", "expm1(x)", Unary<mpfr_expm1>, 3, 2},
    {"fabs", "fabs(x)", Unary<mpfr_abs>},
    {"fdim", "fdim(x, y)", Binary<mpfr_dim>},
    {"floor", "floor(x)", Unary<mpfr_rint_floor>},
    {"fma", "fma(x, y, z)", Fma},
    {"fmax", "fmax(x, y)", Binary<mpfr_max>, 0, 0, 0, AreNotBothZero},
    {"fmin", "fmin(x, y)", Binary<mpfr_min>, 0, 0, 0, AreNotBothZero},
    {"fmod", "fmod(x, y)", Binary<mpfr_fmod>},
    {"fract", "fract(x, &t)", Fract},
    {"fract.iptr", "(fract(x, &t), t)", Unary<mpfr_rint_floor>},
    {"frexp", "frexp(x, &i)", FrexpFraction},
    {"frexp.exp", "(frexp(x, &i), i)", FrexpExponent},
    {"hypot", "hypot(x, y)", Binary<mpfr_hypot>, 4, 2},
    {"ilogb", "clamp(ilogb(x), -2000, 2000)", ClampedIlogb},
    {"ldexp", "ldexp(x, n)", WithInteger<mpfr_mul_2si>},
    {"lgamma", "lgamma(x)", Lgamma, kUnbounded, kUnbounded},
    {"lgamma_r", "lgamma_r(x, &i)", Lgamma, kUnbounded, kUnbounded},
    {"lgamma_r.signp", "(lgamma_r(x, &i), i)", GammaSign, 0, 0, 0, HasGamma},
    {"log", "log(x)", Unary<mpfr_log>, 3, 2},
    {"log10", "log10(x)", Unary<mpfr_log10>, 3, 2},
    {"log1p", "log1p(x)", Unary<mpfr_log1p>, 2, 2},
    {"log2", "log2(x)", Unary<mpfr_log2>, 3, 2},
    {"logb", "logb(x)", Logb},
    {"mad", "mad(x, y, z)", Fma, 1, kUnbounded, kUnbounded, CannotCancel, /*may_flush=*/true},
    {"max", "max(x, y)", Binary<mpfr_max>, 0, 0, 0, AreFiniteAndNotBothZero},
    {"maxmag", "maxmag(x, y)", Maxmag, 0, 0, 0, AreNotBothZero},
    {"min", "min(x, y)", Binary<mpfr_min>, 0, 0, 0, AreFiniteAndNotBothZero},
    {"minmag", "minmag(x, y)", Minmag, 0, 0, 0, AreNotBothZero},
    {"modf", "modf(x, &t)", Unary<mpfr_frac>},
    {"modf.iptr", "(modf(x, &t), t)", Unary<mpfr_rint_trunc>},
    {"nan", "nan((U)n)", Nan},
    {"nextafter", "nextafter(x, y)", Nextafter},
    {"pow", "pow(x, y)", Binary<mpfr_pow>, 16, 4},
    {"pown", "pown(x, n)", WithInteger<mpfr_pow_si>, 16, 4},
    {"powr", "powr(x, y)", Powr, 16, 4},
    {"radians", "radians(x)", Radians, 2, 2},
    {"remainder", "remainder(x, y)", Binary<mpfr_remainder>},
    {"remquo", "remquo(x, y, &i)", Binary<mpfr_remainder>},
    {"remquo.quo", "(remquo(x, y, &i), i)", RemquoQuotient},
    {"rint", "rint(x)", Unary<mpfr_rint_roundeven>},
    {"rootn", "rootn(x, n)", WithInteger<mpfr_rootn_si>, 16, 4},
    {"round", "round(x)", Unary<mpfr_rint_round>},
    {"rsqrt", "rsqrt(x)", Rsqrt, 2, 1},
    {"sign", "sign(x)", Sign},
    {"sin", "sin(x)", Unary<mpfr_sin>, 4, 2},
    {"sincos", "sincos(x, &t)", Unary<mpfr_sin>, 4, 2},
    {"sincos.cosval", "(sincos(x, &t), t)", Unary<mpfr_cos>, 4, 2},
    {"sinh", "sinh(x)", Unary<mpfr_sinh>, 4, 2},
    {"sinpi", "sinpi(x)", Unary<mpfr_sinpi>, 4, 2},
    {"sqrt", "sqrt(x)", Unary<mpfr_sqrt>, 3, 1.5, kCorrectlyRounded},
    {"step", "step(x, y)", Step},
    {"tan", "tan(x)", Unary<mpfr_tan>, 5, 2.5},
    {"tanh", "tanh(x)", Unary<mpfr_tanh>, 5, 2},
    {"tanpi", "tanpi(x)", Unary<mpfr_tanpi>, 6, 2},
    {"tgamma", "tgamma(x)", Unary<mpfr_gamma>, 16, 4},
    {"trunc", "trunc(x)", Unary<mpfr_rint_trunc>},

    {"distance", "distance((T3)(x, y, 0), (T3)(z, 0, 0))", Distance, 8.5, 6, 11.5, HasDirection},
    {"length", "length((T3)(x, y, z))", Length, 4.25, 1.75, 8.5, HasDirection},
    {"normalize", "normalize((T3)(x, y, z)).x", NormalizedX, 5, 4, 7.5, HasDirection},

    Half("half_cos", "half_cos(x)", Unary<mpfr_cos>, IsHalfAngle),
    Half("half_divide", "half_divide(x, y)", Binary<mpfr_div>),
    Half("half_exp", "half_exp(x)", Unary<mpfr_exp>),
    Half("half_exp10", "half_exp10(x)", Unary<mpfr_exp10>),
    Half("half_exp2", "half_exp2(x)", Unary<mpfr_exp2>),
    Half("half_log", "half_log(x)", Unary<mpfr_log>),
    Half("half_log10", "half_log10(x)", Unary<mpfr_log10>),
    Half("half_log2", "half_log2(x)", Unary<mpfr_log2>),
    Half("half_powr", "half_powr(x, y)", Powr),
    Half("half_recip", "half_recip(x)", Reciprocal),
    Half("half_rsqrt", "half_rsqrt(x)", Rsqrt),
    Half("half_sin", "half_sin(x)", Unary<mpfr_sin>, IsHalfAngle),
    Half("half_sqrt", "half_sqrt(x)", Unary<mpfr_sqrt>),
    Half("half_tan", "half_tan(x)", Unary<mpfr_tan>, IsHalfAngle),

    Native("native_cos", "native_cos(x)", Unary<mpfr_cos>),
    Native("native_divide", "native_divide(x, y)", Binary<mpfr_div>),
    Native("native_exp", "native_exp(x)", Unary<mpfr_exp>),
    Native("native_exp10", "native_exp10(x)", Unary<mpfr_exp10>),
    Native("native_exp2", "native_exp2(x)", Unary<mpfr_exp2>),
    Native("native_log", "native_log(x)", Unary<mpfr_log>),
    Native("native_log10", "native_log10(x)", Unary<mpfr_log10>),
    Native("native_log2", "native_log2(x)", Unary<mpfr_log2>),
    Native("native_powr", "native_powr(x, y)", Powr),
    Native("native_recip", "native_recip(x)", Reciprocal),
    Native("native_rsqrt", "native_rsqrt(x)", Rsqrt),
    Native("native_sin", "native_sin(x)", Unary<mpfr_sin>),
    Native("native_sqrt", "native_sqrt(x)", Unary<mpfr_sqrt>),
    Native("native_tan", "native_tan(x)", Unary<mpfr_tan>),
};

}  // namespace

bool Function::Reads(char variable) const {
  for (size_t i = 1; i + 1 < expression.size(); ++i) {
    const bool alone = std::isalnum(expression[i - 1]) == 0 && std::isalnum(expression[i + 1]) == 0;
    if (alone && expression[i] == variable) return true;
  }
  return false;
}

std::span<const Function> Functions() { return kFunctions; }

}  // namespace refract::ulp
