// Each reduction and scan is compared with a plain loop over the lanes that should take part. A
// work-item stores the line of its first wrong result. The last sub-group is partly filled.
//@ options -cl-std=CL3.0
//@ requires subgroups subgroup_extensions fp16 int64

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

// Lanes 1, 4, 7 and so on stay out.
bool takes_part(uint lane) { return lane % 3 != 1 && lane < get_sub_group_size(); }

// From -3 to 3. Products of such numbers stay small, because of the zeros.
int value_of(uint lane) { return (int)((lane * 5 + get_sub_group_id() + 1) % 7) - 3; }

// Folds the lanes from `first` up to `end`. `combined` is an expression of `a` and `b`.
#define CHECK(T, call, first, end, identity, combined)  \
  {                                                     \
    const T x = value_of(self);                         \
    const T got = sub_group_##call;                     \
    T a = identity;                                     \
    for (uint lane = first; lane < end; ++lane) {       \
      const T b = value_of(lane);                       \
      if (takes_part(lane)) a = combined;               \
    }                                                   \
    if (got != a && wrong == 0) wrong = __LINE__;       \
  }
#define REDUCE(T, op, identity, combined) \
  CHECK(T, non_uniform_reduce_##op(x), 0, get_sub_group_size(), identity, combined)
#define INCLUSIVE(T, op, identity, combined) \
  CHECK(T, non_uniform_scan_inclusive_##op(x), 0, self + 1, identity, combined)
#define EXCLUSIVE(T, op, identity, combined) \
  CHECK(T, non_uniform_scan_exclusive_##op(x), 0, self, identity, combined)
#define CLUSTERED(T, op, size, identity, combined) \
  CHECK(T, clustered_reduce_##op(x, size), self / size * size, (self / size + 1) * size, \
        identity, combined)

//@ run folds global=38 local=38
//@ arg out = 1*38
//@ expect out = 0*38
kernel void folds(global int* out) {
  const uint self = get_sub_group_local_id();
  int wrong = 0;
  if (takes_part(self)) {
    REDUCE(char, add, 0, a + b)
    REDUCE(uchar, max, 0, max(a, b))
    REDUCE(half, min, INFINITY, fmin(a, b))
    REDUCE(ulong, xor, 0, a ^ b)
    REDUCE(int, logical_and, 1, a && b)
    REDUCE(int, logical_xor, 0, !a != !b)
    INCLUSIVE(short, mul, 1, a * b)
    INCLUSIVE(float, max, -INFINITY, fmax(a, b))
    INCLUSIVE(uint, or, 0, a | b)
    INCLUSIVE(long, add, 0, a + b)
    EXCLUSIVE(float, add, 0, a + b)
    EXCLUSIVE(char, min, CHAR_MAX, min(a, b))
    EXCLUSIVE(ushort, and, USHRT_MAX, a & b)
    EXCLUSIVE(long, max, LONG_MIN, max(a, b))
    EXCLUSIVE(int, logical_and, 1, a && b)
    CLUSTERED(float, add, 4, 0, a + b)
    CLUSTERED(long, mul, 2, 1, a * b)
    CLUSTERED(short, min, 4, SHRT_MAX, min(a, b))
    CLUSTERED(int, logical_or, 1, 0, a || b)
  }
  // These are cl_khr_subgroups's functions on the extended types, which every lane must reach.
#define takes_part(lane) true
  CHECK(uchar, reduce_add(x), 0, get_sub_group_size(), 0, a + b)
  CHECK(short, scan_exclusive_max(x), 0, self, SHRT_MIN, max(a, b))
  out[get_global_id(0)] = wrong;
}
