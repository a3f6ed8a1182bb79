// Members that take no room, that a designator overrides, that zeros must cover, or that are packed.
//@ options -w

//@ run members
//@ arg in = 3, 5, 0
//@ arg bytes = 1..28
//@ arg out = zeros:26
//@ expect out = 12, 3, 5, 5, 6, 7, 8, 2,  // Without room.
//@     3, 9, 2, 3, 5,  3, 8, 0, 4,  97, 120, 99, 3,  // Overridden.
//@     0, 0, 0,  // Zeros.
//@     0x1211100f, 0x1a19
typedef struct {} Empty;
typedef struct { int a; char marker[0]; Empty none, many[3]; int b, c; } Gaps;
typedef struct { int a, b[2]; } Inner;
typedef struct { Inner inner; int c; } Outer;
typedef union { char first; int rest[4]; } Wide;
typedef struct __attribute__((packed)) { char c; int a[2]; struct { short x, y; } pairs[1]; } Packed;

constant Gaps kGaps[2] = {{1}, {6, {}, {}, {}, 7, 8}};

Empty counted(int* count) { return ++*count, (Empty){}; }
void assign(Empty* to, Empty from) { *to = from; }

kernel void members(global const int* in, global const uchar* bytes, global int* out) {
  const int a = in[0], b = in[1], zero = in[2];
  int count = 0;
  Gaps gaps = {1, .none = counted(&count), .b = a};
  gaps.c = b;
  assign(&gaps.none, counted(&count));
  gaps.many[zero + 1] = gaps.none;
  *out++ = sizeof gaps;
  *out++ = gaps.b;
  *out++ = gaps.c;
  *out++ = ((int*)gaps.marker)[1];
  *out++ = kGaps[zero + 1].a;
  *out++ = kGaps[zero + 1].b;
  *out++ = kGaps[zero + 1].c;
  *out++ = count;

  const Inner inner = {a, {1, 2}};
  const Outer one = {.inner = inner, .inner.b[0] = 9, .c = b};
  *out++ = one.inner.a;
  *out++ = one.inner.b[0];
  *out++ = one.inner.b[1];
  *out++ = inner.b[0] + inner.b[1];
  *out++ = one.c;
  const Outer two[1] = {[0] = one, [0].inner.b = {8}, [0].c = 4};
  *out++ = two[0].inner.a;
  *out++ = two[0].inner.b[0];
  *out++ = two[0].inner.b[1];
  *out++ = two[0].c;
  const struct { char text[4]; } name = {.text = "abc", .text[1] = 'x'};
  for (int i = 0; i < a; ++i) *out++ = name.text[i];
  *out++ = a;

  Wide cleared = {0}, some[3] = {{.rest = {a, b}}};
  struct { int a; Wide wide; } holder = {a};
  *out++ = cleared.rest[a];
  *out++ = some[zero + 1].rest[a] | some[2].rest[zero + 1];
  *out++ = holder.wide.rest[a];

  global const Packed* packed = (global const Packed*)bytes + zero + 1;
  *out++ = *packed->a;
  *out++ = packed->pairs->y;
}

// A last member of one element stands for as many as the memory has room for.
//@ run open_ended
//@ arg list = 3, 7,  0, 0
//@ expect list = 3, 7,  8, 9
typedef struct { int count, items[1]; } List;

kernel void open_ended(global List* list) {
  for (int i = 1; i < list->count; ++i) list->items[i] = list->items[i - 1] + 1;
}
