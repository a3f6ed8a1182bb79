// Every angle is reduced to whole quarter turns and a rest of at most pi / 4.

// The rest as a pair in `.xy`, and the quarter turns in `.z`.
typedef real3 angle;

static angle Angle(pair rest, real quarter_turns) { return (angle)(rest, quarter_turns); }

// Subtracts pi / 2 in parts short enough for their multiples to be exact (Cody and Waite). Where
// the second term of a sum is not the smaller, the sum is exact, so Renormalize is right anyway.
static angle ReduceSmallAngle(real x) {
  const real k = rint(x * (2 * INVERSE_PI_HI));
  const pair first = Renormalize(x - k * HALF_PI_A, k * -HALF_PI_B);
  const pair second = Renormalize(first.hi, k * -HALF_PI_C);
  return Angle(Renormalize(second.hi, mad(k, -HALF_PI_D, first.lo + second.lo)), k);
}

// The word that starts `shift` bits into `high`.
static ureal Straddle(ureal high, ureal low, int shift) {
  return high << shift | low >> 1 >> (BITS - 1 - shift);
}

// Each half of the word converts exactly.
static pair WordToPair(sreal word) {
  const int upper = word >> BITS / 2;
  const uint lower = word & (BIT(BITS / 2) - 1);
  return ExactSum(upper * POWER_OF_TWO(BITS / 2), lower);
}

// Multiplies by 2 / pi in fixed point (Payne and Hanek). Three words of its digits are enough: those
// before them give whole turns, and those after them too little to matter.
static angle ReduceLargeAngle(real x) {
  const int position = Exponent(x) - FRACTION_BITS - 2 + BITS;
  const int index = position / BITS;
  const int shift = position & (BITS - 1);
  const ureal second_word = TwoOverPiWord(index + 1);
  const ureal third_word = TwoOverPiWord(index + 2);
  const ureal digits_high = Straddle(TwoOverPiWord(index), second_word, shift);
  const ureal digits_middle = Straddle(second_word, third_word, shift);
  const ureal digits_low = Straddle(third_word, TwoOverPiWord(index + 3), shift);

  const ureal m = Significand(x);
  const ureal from_low = mul_hi(m, digits_low);
  const ureal low = m * digits_middle + from_low;
  const ureal high = m * digits_high + mul_hi(m, digits_middle) + (low < from_low);

  // The top two bits count quarter turns. The rest is a fraction, in two signed words.
  const ureal quarter_turns = (high + BIT(BITS - 3)) >> (BITS - 2);
  const sreal signed_high = high - (quarter_turns << (BITS - 2)) + (low >> (BITS - 1));
  const pair fraction = Add(WordToPair(signed_high), WordToPair(low) * POWER_OF_TWO(-BITS));
  const pair rest = Multiply(fraction, Pair(PI_HI, PI_LO) * POWER_OF_TWO(1 - BITS));
  return Angle(rest, (int)quarter_turns);
}

// These two reduce |x|, which is finite.

static angle ReduceRadians(real x) {
  return fabs(x) < SMALL_ANGLE ? ReduceSmallAngle(fabs(x)) : ReduceLargeAngle(x);
}

static angle ReduceHalfTurns(real x) {
  const real within_turn = fabs(x) - 2 * floor(0.5f * fabs(x));
  const real k = rint(2 * within_turn);
  return Angle(Multiply(Widen(within_turn - 0.5f * k), Pair(PI_HI, PI_LO)), k);
}

static real SinOfRest(pair r) {
  const real square = r.hi * r.hi;
  return r.hi + mad(r.hi * square, SinSeries(square), r.lo);
}

static real CosOfRest(pair r) {
  const real square = r.hi * r.hi;
  return 1 - (0.5f * square - mad(square * square, CosSeries(square), -r.hi * r.lo));
}

// The sine of an angle and some further quarter turns. A zero is positive.
static real SinOfAngle(angle a, int further) {
  const int quarter_turns = (int)a.z + further;
  const real value = quarter_turns & 1 ? CosOfRest(a.xy) : SinOfRest(a.xy);
  return (quarter_turns & 2) && value != 0 ? -value : value;
}

static real TanOfAngle(angle a) {
  const real sine = SinOfAngle(a, 0);
  const real cosine = SinOfAngle(a, 1);
  if (cosine == 0) return Copysign(REAL_INFINITY, sine);
  if (sine == 0) return Copysign(0, cosine);
  return Divide(Widen(sine), Widen(cosine)).hi;
}

// f(x) for an odd function, given f(|x|).
static real Odd(real of_magnitude, real x) {
  return as_real(as_ureal(of_magnitude) ^ (as_ureal(x) & SIGN_BIT));
}

real Sin(real x) {
  if (IS_TINY(x)) return x;
  return isfinite(x) ? Odd(SinOfAngle(ReduceRadians(x), 0), x) : REAL_NAN;
}

real Cos(real x) { return isfinite(x) ? SinOfAngle(ReduceRadians(x), 1) : REAL_NAN; }

real Tan(real x) {
  if (IS_TINY(x)) return x;
  return isfinite(x) ? Odd(TanOfAngle(ReduceRadians(x)), x) : REAL_NAN;
}

real Sinpi(real x) {
  if (IS_TINY(x)) return Product(x, PI_HI);
  return isfinite(x) ? Odd(SinOfAngle(ReduceHalfTurns(x), 0), x) : REAL_NAN;
}

real Cospi(real x) { return isfinite(x) ? SinOfAngle(ReduceHalfTurns(x), 1) : REAL_NAN; }

real Tanpi(real x) {
  if (IS_TINY(x)) return Product(x, PI_HI);
  return isfinite(x) ? Odd(TanOfAngle(ReduceHalfTurns(x)), x) : REAL_NAN;
}
