// What looks at addresses, but not at where a buffer lies, works on a device that has none.
//@ options --features -addresses

//@ run low_bits
//@ arg a = 0*8
//@ arg out = 0*4
//@ expect out = 4, 12, 8, 12
kernel void low_bits(global int* a, global int* out) {
  const size_t second = (size_t)(a + 1);
  out[0] = (second | (size_t)out) & 15;
  out[1] = -second & 15;
  out[2] = (second ^ (size_t)(out + 3)) % 16;
  out[3] = ((second + 15) & ~(size_t)15) - second;
}

global int* aligned_up(global int* p) { return (global int*)(((size_t)p + 15) & ~(size_t)15); }

//@ run round_trips
//@ arg a = 0..15
//@ arg b = 100..115
//@ arg n = 5
//@ arg out = 0*6
//@ expect out = 8, 104, 8, 104, 5, 112
//@ expect b = 100..107, -1, 109..115
kernel void round_trips(global int* a, global int* b, int n, global int* out) {
  out[0] = *aligned_up(a + n);
  out[1] = *aligned_up((n ? b : a) + 1);
  out[2] = *(global int*)(((size_t)(a + n) + 31) / 32 * 32);
  out[3] = *(global int*)((size_t)(b + n) >> 4 << 4);
  out[4] = *(global int*)((size_t)a + n * sizeof(int));
  out[5] = *(global int*)(((size_t)(b + 8) | 15) + 1);
  *aligned_up(b + n) = -1;
}

//@ run ping_pong
//@ arg a = 1..4
//@ arg b = 0*4
//@ arg steps = 3
//@ expect a = 4, 8, 12, 16
//@ expect b = 8, 16, 24, 32
kernel void ping_pong(global int* a, global int* b, int steps) {
  global int *from = a, *to = b;
  while (steps--) {
    for (global int *p = from, *end = from + 4; p < end; ++p) to[p - from] = *p * 2;
    global int* const written = to;
    to = from;
    from = written;
  }
}

typedef struct {
  global int* data;
  union {
    int index;
    float weight;
  } key;
  uint bits;
} Cursor;

void start(Cursor* cursor, global int* data, int index) {
  __builtin_memset(cursor, 0, sizeof(*cursor));
  cursor->data = data;
  cursor->key.index += index;
}

//@ run punned_neighbors
//@ arg a = 10..13
//@ arg b = 20..23
//@ arg n = 1
//@ arg out = 0*3
//@ expect out = 11, 23, 0x3f800000
kernel void punned_neighbors(global int* a, global int* b, int n, global int* out) {
  Cursor cursors[2], copy;
  start(&cursors[0], a, n);
  start(&cursors[1], b, n + 2);
  *(float*)&cursors[n].bits = 1.0f;
  __builtin_memcpy(&copy, &cursors[n], sizeof(copy));
  out[0] = cursors[0].data[cursors[0].key.index];
  out[1] = copy.data[copy.key.index];
  out[2] = copy.bits;
}
