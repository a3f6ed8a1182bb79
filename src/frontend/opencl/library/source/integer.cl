// The integer builtins that are more than an instruction. Compiled once for each integer type, of
// BITS bits and SIGNED or not. None needs a wider type.

#if BITS == 8
typedef char sinteger;
typedef uchar uinteger;
#elif BITS == 16
typedef short sinteger;
typedef ushort uinteger;
#elif BITS == 32
typedef int sinteger;
typedef uint uinteger;
#else
typedef long sinteger;
typedef ulong uinteger;
#endif

#if SIGNED
typedef sinteger integer;
#define LARGEST ((integer)((uinteger)-1 >> 1))
#else
typedef uinteger integer;
#define LARGEST ((integer)-1)
#endif
#define SMALLEST ((integer)~LARGEST)

uinteger AbsDiff(integer x, integer y) { return (uinteger)max(x, y) - (uinteger)min(x, y); }

integer AddSat(integer x, integer y) {
  if (y > 0) return x > LARGEST - y ? LARGEST : x + y;
  return x < SMALLEST - y ? SMALLEST : x + y;
}

integer SubSat(integer x, integer y) {
  if (y > 0) return x < SMALLEST + y ? SMALLEST : x - y;
  return x > LARGEST + y ? LARGEST : x - y;
}

integer Hadd(integer x, integer y) { return (x & y) + ((x ^ y) >> 1); }

integer Rhadd(integer x, integer y) { return (x | y) - ((x ^ y) >> 1); }

integer MadHi(integer a, integer b, integer c) { return (uinteger)mul_hi(a, b) + (uinteger)c; }

// Works out both words of the result. It fits if the upper one only extends the lower.
integer MadSat(integer a, integer b, integer c) {
  const uinteger low = (uinteger)a * 1U * (uinteger)b + (uinteger)c;
  const integer high = mul_hi(a, b) + (low < (uinteger)c) - (c < 0);
  if (high == -((integer)low < 0)) return low;
  return high < 0 ? SMALLEST : LARGEST;
}

integer Rotate(integer x, integer n) {
  const uint count = n & (BITS - 1);
  return (uinteger)x << count | (uinteger)x >> (-count & (BITS - 1));
}

// The IR has ops for these in the narrower types. `count` may be 0 or 64, and `offset` may be 64.
#if BITS == 64 && !SIGNED

static ulong LowBits(uint count) { return count == 0 ? 0 : ~0UL >> (64 - count); }

ulong BitfieldInsert(ulong base, ulong insert, uint offset, uint count) {
  const ulong field = LowBits(count) << offset;
  return (base & ~field) | (insert << offset & field);
}

ulong BitfieldExtractUnsigned(ulong base, uint offset, uint count) {
  return base >> offset & LowBits(count);
}

ulong BitfieldExtractSigned(ulong base, uint offset, uint count) {
  return count == 0 ? 0 : (long)(base << (64 - offset - count)) >> (64 - count);
}

ulong BitReverse(ulong x) { return upsample(bit_reverse((uint)x), bit_reverse((uint)(x >> 32))); }

#endif
