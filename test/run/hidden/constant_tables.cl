// Constants that are too large for private memory, that point into each other, and that are unions.

#define FOUR(F, n) F(n), F(n + 1), F(n + 2), F(n + 3)
#define SIXTEEN(F, n) FOUR(F, n), FOUR(F, n + 4), FOUR(F, n + 8), FOUR(F, n + 12)
#define ROW(F, n) SIXTEEN(F, n), SIXTEEN(F, n + 16), SIXTEEN(F, n + 32), SIXTEEN(F, n + 48)
#define PAGE(F, n) ROW(F, n), ROW(F, n + 64), ROW(F, n + 128), ROW(F, n + 192)
#define TRIPLE(n) 3 * (n)
#define HALVE(n) (n) / 2
#define POINT(n) {n, (float3)(n, 0.5f, -(n))}
#define INTO(n) &kTriples[2 * (n)]

typedef struct { int id; float3 position; } Point;
typedef union { char first; int bits; float2 pair; constant int* pointer; } Mixed;
typedef struct Link { constant struct Link* other; int value; } Link;

constant uchar kHalves[513] = {PAGE(HALVE, 0), PAGE(HALVE, 256), 7};
constant int kTriples[70000] = {PAGE(TRIPLE, 0), [69999] = -1};
constant long kLongs[] = {ROW(TRIPLE, 0x100000000)};
constant Point kPoints[] = {SIXTEEN(POINT, 0)};
constant int* constant kEvens[] = {ROW(INTO, 0)};
constant int kSmall[] = {5, 6, 7};
constant int* constant kMiddle = kSmall + 1;
constant char kLetters[2] = {6, 7};
constant char* constant kEnds[] = {&"prefix"[3], kLetters + 2, 0};
constant Mixed kMixed[] = {{.bits = 0x01020304}, {.pair = (float2)(1, 2)}, {.pointer = &kTriples[9]}};
extern constant Link kSecond;
constant Link kFirst = {&kSecond, 1};
constant Link kSecond = {&kFirst, 2};

int Fetch(constant int* table, int index) { return table[index]; }

kernel void lookup(constant int* given, global int* out, int one) {
  constant int* table = one ? kTriples : given;
  constant int* constant* middle = &kMiddle;
  Point point = kPoints[15 * one];
  Mixed local_copy = {.bits = 0x05060708};
  const int values[] = {
      kTriples[255 * one], kHalves[511 * one], kHalves[512], Fetch(table, 69999), Fetch(given, one),
      table == kTriples, as_int(vload4(one, kHalves)), kLongs[one] >> 32, kLongs[one], point.position.z,
      *kEvens[63 * one], kMiddle[-one], middle[one - 1][1], *kEnds[one - 1], kEnds[one][-1], !kEnds[2 * one],
      kMixed[one - 1].bits, kMixed[one].pair.y, *kMixed[2 * one].pointer, local_copy.first,
      kFirst.other->other->other->value};
  for (int at = 0; at < 21; ++at) out[at] = values[at];
}

//@ run lookup
//@ arg given = 8, 9
//@ arg one = 1
//@ arg out = zeros:21
//@ expect out = 765, 255, 7, -1, 9,  1, 0x03030202, 3, 3, -15,  378, 5, 7, 102, 7, 1,
//@              0x01020304, 2, 27, 8,  2
