// A 64-bit sum in which NVIDIA's OpenCL did the small products, and twice the `int`, in 32 bits.

//@ run
//@ arg records = -3, -2000000000, 200
//@ arg out = 2
//@ expect out = -4000003999999016
typedef struct __attribute__((packed)) {
  char small;
  int large;
  uchar last;
} Record;

kernel void add_up(global const Record* records, global long* out) {
  const Record r = *records;
  *out += (ulong)r.large * 1000000L + (ulong)r.last * 3L + (long)r.small * 3L + (long)r.large +
          (ulong)r.last + (long)r.large + (ulong)r.small * 3L + (long)r.last +
          (long)r.large * 1000000L;
}
