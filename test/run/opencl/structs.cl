// Structs, unions, arrays, initializers and program-scope constants.

typedef struct {
  char tag;
  int3 position;
  bool alive;
  short history[3];
} Particle;

typedef struct __attribute__((packed)) {
  uchar kind;
  uint length;
  ushort ports[2];
} Header;

typedef union {
  uint word;
  uchar bytes[4];
  float real;
} Word;

constant Particle kParticles[3] = {{1, (int3)(2, 3, 4), true, {5, 6}}, [2] = {.history[2] = 7}};
constant Word kOne = {.real = 1.0f};
constant char kText[] = "abc";
constant int kScale = 3;

Particle moved(Particle particle, int distance) {
  particle.position += distance;
  particle.alive = distance;
  return particle;
}

//@ run values
//@ arg n = 2
//@ arg out = zeros:14
//@ expect out = 48, 7, 0, 6, 1, 4, 6, 12, 0, 0x3f800000, 0x3f, 99, 122, 1
kernel void values(int n, global int* out) {
  *out++ = sizeof(Particle);
  *out++ = kParticles[n].history[n];
  *out++ = kParticles[n - 2].history[n];
  const Particle first = kParticles[0];
  *out++ = moved(first, n).position.z;
  *out++ = moved(first, 256).alive;
  *out++ = first.position.z;
  *out++ = moved(first, 0).history[n - 1];
  int sparse[2][4] = {{n}, {1, n * kScale}};
  *out++ = sparse[0][0] * sparse[1][n - 1];
  *out++ = sparse[1][n] + sparse[0][n];
  *out++ = kOne.word;
  const Word word = {.real = n - 1};
  *out++ = word.bytes[n + 1];
  *out++ = kText[n];
  *out++ = "xyz"[n];
  bool flag = false;
  bool* pointer = &flag;
  *pointer = n;
  *out++ = flag;
}

// The same memory as bytes.
//@ run layout
//@ arg bytes = 0..17
//@ arg out = zeros:3
//@ expect out = 0x04030201, 0x1110, 9
//@ expect bytes = 0..9, 0xdd, 0xcc, 0xbb, 0xaa, 14..17
kernel void layout(global uchar* bytes, global uint* out) {
  global Header* headers = (global Header*)bytes;
  out[0] = headers->length;
  out[1] = headers[1].ports[1];
  out[2] = sizeof(Header);
  headers[1].length = 0xaabbccdd;
}

typedef struct Node {
  struct Node* next;
  int value;
} Node;

//@ run pointers
//@ arg n = 2
//@ arg out = zeros:4
//@ expect out = 321, 10, 3, 20
kernel void pointers(uint n, global int* out) {
  Node last = {0, 1}, middle = {&last, n}, first = {&middle, 3};
  for (const Node* node = &first; node; node = node->next) out[0] = out[0] * 10 + node->value;
  int numbers[4] = {1, 2, 3, 4};
  for (int* at = numbers; at < &numbers[4]; ++at) out[1] += *at;
  const int* end = numbers + 4;
  out[2] = end - &numbers[n - 1];
  out[3] = 10 * *(end - n - 1);
}

typedef union {
  char low;
  long all;
} Number;

typedef struct {
  int tag;
  Number number;
} Tagged;

// The second round finds the first one's bytes, unless the initializers set them.
//@ run unions_with_a_short_first_member
//@ arg in = 0, 1, 2, -1
//@ arg out = zeros:4
//@ expect out = 5, 0, 0, 3
kernel void unions_with_a_short_first_member(global const int* in, global long* out) {
  for (int round = 0; round < in[2]; round++) {
    Number alone = {.all = 5};
    Tagged tagged = {in[0], {.all = 0}};
    Number sparse[3] = {{.all = in[0]}, {.all = 0}};
    Tagged full[2] = {{in[0], {.all = 2}}, {in[1], {.all = 3}}};
    out[0] = alone.all;
    out[1] = tagged.number.all;
    out[2] = sparse[in[1]].all;
    out[3] = full[in[1]].number.all;
    alone.all = tagged.number.all = sparse[in[1]].all = full[in[1]].number.all = in[3];
  }
}
