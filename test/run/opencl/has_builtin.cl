// __has_builtin is true for each builtin below, which therefore must compile, and false for those
// that only Clang knows.
//@ run
//@ arg x = 0x100
//@ arg out = zeros:8
//@ expect out = 0, 0x1000000010001, 140, 32, 27, 6, 3, 0x100

#if __has_builtin(__builtin_add_overflow) || __has_builtin(__builtin_nontemporal_load) || \
    __has_builtin(__builtin_sinf) || __has_builtin(__builtin_va_arg) || __has_builtin(printf)
#error
#endif

#define USE(name, ...) (__has_builtin(__builtin_##name) ? __builtin_##name(__VA_ARGS__) : -1)
#define AT_EACH_WIDTH(name) USE(name, x) + USE(name##l, x) + USE(name##ll, x)

typedef struct {
  char a, b;
} Pair;

kernel void k(uint x, global long* out) {
  out[0] = __has_builtin(__builtin_rotateleft32);
  out[1] = USE(bswap16, x) + USE(bswap32, x) + USE(bswap64, x);
  out[2] = AT_EACH_WIDTH(clz) + USE(clzs, x);
  out[3] = AT_EACH_WIDTH(ctz) + USE(ctzs, x);
  out[4] = AT_EACH_WIDTH(ffs);
  out[5] = AT_EACH_WIDTH(parity) + AT_EACH_WIDTH(popcount);
  out[6] = USE(offsetof, Pair, b) + (USE(inff) == USE(huge_valf)) + isnan(USE(nanf, ""));
  out[7] = USE(expect, USE(astype, x, int), 0);
}
