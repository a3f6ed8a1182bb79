// This folder holds the elementary functions with which constants are folded. C libraries differ in
// the last bit of their results, and our output must be the same on every system. So these use only
// the operations whose results IEEE 754 fixes, and pair.h to carry extra precision. A result is
// within one ULP of the true value, and is nearly always the closest double.
//
// Each function treats infinities, zeros and arguments outside its domain as C's does, unless its
// comment says otherwise. None sets errno.
#pragma once

namespace refract::math {

// `x` times 2 to that power. Microsoft's ldexp does not round a subnormal result to the nearest.
double Scale(double x, int exponent);

// Like fmin and fmax, which C lets choose either zero. Here -0 is less than +0.
double Min(double x, double y);
double Max(double x, double y);

double Exp(double x);
double Exp2(double x);
double Log(double x);
double Log2(double x);
// Gives a NaN for any negative base, and takes -0 as +0.
double Pow(double base, double exponent);

double Sinh(double x);
double Cosh(double x);
double Tanh(double x);
double Asinh(double x);
double Acosh(double x);
double Atanh(double x);

double Sin(double x);
double Cos(double x);
double Tan(double x);
double Asin(double x);
double Acos(double x);
double Atan(double x);
double Atan2(double y, double x);

}  // namespace refract::math
