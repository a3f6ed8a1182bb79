#include "functions.h"

#include <cctype>

namespace refract::ulp {
namespace {

template <int (*kExact)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)>
void Unary(mpfr_ptr result, const Arguments& a) {
  kExact(result, a.x, MPFR_RNDN);
}

template <int (*kExact)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)>
void Binary(mpfr_ptr result, const Arguments& a) {
  kExact(result, a.x, a.y, MPFR_RNDN);
}

template <int (*kExact)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t)>
void WithInteger(mpfr_ptr result, const Arguments& a) {
  kExact(result, a.x, a.n, MPFR_RNDN);
}

void Degrees(mpfr_ptr result, const Arguments& a) {
  mpfr_const_pi(result, MPFR_RNDN);
  mpfr_div(result, a.x, result, MPFR_RNDN);
  mpfr_mul_ui(result, result, 180, MPFR_RNDN);
}

void Radians(mpfr_ptr result, const Arguments& a) {
  mpfr_const_pi(result, MPFR_RNDN);
  mpfr_mul(result, a.x, result, MPFR_RNDN);
  mpfr_div_ui(result, result, 180, MPFR_RNDN);
}

void Fma(mpfr_ptr result, const Arguments& a) { mpfr_fma(result, a.x, a.y, a.z, MPFR_RNDN); }

void FrexpFraction(mpfr_ptr result, const Arguments& a) {
  mpfr_exp_t exponent = 0;
  mpfr_frexp(&exponent, result, a.x, MPFR_RNDN);
}

void Lgamma(mpfr_ptr result, const Arguments& a) {
  int sign = 0;
  mpfr_lgamma(result, &sign, a.x, MPFR_RNDN);
}

void Logb(mpfr_ptr result, const Arguments& a) {
  mpfr_abs(result, a.x, MPFR_RNDN);
  mpfr_log2(result, result, MPFR_RNDN);
  mpfr_floor(result, result);
}

void Powr(mpfr_ptr result, const Arguments& a) {
  mpfr_powr(result, a.x, a.y, MPFR_RNDN);
  if (mpfr_nan_p(a.y)) mpfr_set_nan(result);
}

// OpenCL asks for the sign and the lowest seven bits.
void RemquoQuotient(mpfr_ptr result, const Arguments& a) {
  long quotient = 0;
  mpfr_remquo(result, &quotient, a.x, a.y, MPFR_RNDN);
  mpfr_set_si(result, mpfr_nan_p(result) ? 0 : quotient % 128, MPFR_RNDN);
}

// Unlike MPFR's own, it gives -infinity for -0.
void Rsqrt(mpfr_ptr result, const Arguments& a) {
  mpfr_sqrt(result, a.x, MPFR_RNDN);
  mpfr_ui_div(result, 1, result, MPFR_RNDN);
}

constexpr Function kFunctions[] = {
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
    {"fdim", "fdim(x, y)", Binary<mpfr_dim>},
    {"floor", "floor(x)", Unary<mpfr_rint_floor>},
    {"fma", "fma(x, y, z)", Fma},
    {"fmod", "fmod(x, y)", Binary<mpfr_fmod>},
    {"frexp", "frexp(x, &i)", FrexpFraction},
    {"hypot", "hypot(x, y)", Binary<mpfr_hypot>, 4, 2},
    {"ldexp", "ldexp(x, n)", WithInteger<mpfr_mul_2si>},
    {"lgamma", "lgamma(x)", Lgamma, kUnbounded, kUnbounded},
    {"log", "log(x)", Unary<mpfr_log>, 3, 2},
    {"log10", "log10(x)", Unary<mpfr_log10>, 3, 2},
    {"log1p", "log1p(x)", Unary<mpfr_log1p>, 2, 2},
    {"log2", "log2(x)", Unary<mpfr_log2>, 3, 2},
    {"logb", "logb(x)", Logb},
    {"modf", "modf(x, &t)", Unary<mpfr_frac>},
    {"pow", "pow(x, y)", Binary<mpfr_pow>, 16, 4},
    {"pown", "pown(x, n)", WithInteger<mpfr_pow_si>, 16, 4},
    {"powr", "powr(x, y)", Powr, 16, 4},
    {"radians", "radians(x)", Radians, 2, 2},
    {"remainder", "remainder(x, y)", Binary<mpfr_remainder>},
    {"remquo", "(remquo(x, y, &i), i)", RemquoQuotient},
    {"rint", "rint(x)", Unary<mpfr_rint_roundeven>},
    {"rootn", "rootn(x, n)", WithInteger<mpfr_rootn_si>, 16, 4},
    {"round", "round(x)", Unary<mpfr_rint_round>},
    {"rsqrt", "rsqrt(x)", Rsqrt, 2, 1},
    {"sin", "sin(x)", Unary<mpfr_sin>, 4, 2},
    {"sinh", "sinh(x)", Unary<mpfr_sinh>, 4, 2},
    {"sinpi", "sinpi(x)", Unary<mpfr_sinpi>, 4, 2},
    {"sqrt", "sqrt(x)", Unary<mpfr_sqrt>, 3, 1.5, kCorrectlyRounded},
    {"tan", "tan(x)", Unary<mpfr_tan>, 5, 2.5},
    {"tanh", "tanh(x)", Unary<mpfr_tanh>, 5, 2},
    {"tanpi", "tanpi(x)", Unary<mpfr_tanpi>, 6, 2},
    {"tgamma", "tgamma(x)", Unary<mpfr_gamma>, 16, 4},
    {"trunc", "trunc(x)", Unary<mpfr_rint_trunc>},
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
