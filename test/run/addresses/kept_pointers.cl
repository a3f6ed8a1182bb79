// With no option, an address means the same in every launch, however it is kept.
//@ requires addresses

typedef struct {
  global int* source;
} Entry;

// Each launch files one buffer, and adds up all those that are filed.
//@ run file
//@ arg entries = 0*2
//@ arg source = 3
//@ arg count = 1
//@ arg sum = 0
//@ expect sum = 3
//@ run file
//@ arg entries = previous
//@ arg source = 40
//@ arg count = 2
//@ arg sum = 0
//@ expect sum = 43
kernel void file(global ulong* entries, global int* source, int count, global int* sum) {
  global Entry* filed = (global Entry*)entries;
  filed[count - 1].source = source;
  for (int i = 0; i < count; ++i) *sum += *filed[i].source;
}

// The kernel that keeps an address never follows it, and the one that follows it never makes one.
//@ run keep
//@ arg kept = 0*2
//@ arg values = 5, 6, 7
//@ run follow
//@ arg kept = previous
//@ arg out = 0*2
//@ expect out = 6, 7
kernel void keep(global ulong* kept, global int* values) {
  kept[0] = (ulong)(values + 1);
  const union { global int* pointer; ulong number; } both = {values + 2};
  kept[1] = both.number;
}
kernel void follow(global ulong* kept, global int* out) {
  out[0] = *(global int*)kept[0];
  out[1] = *(global int*)kept[1];
}

// The distance between two buffers leads from one to the other.
//@ run measure
//@ arg from = 1
//@ arg to = 2
//@ arg distance = 0
//@ run cross_over
//@ arg from = previous
//@ arg distance = previous
//@ expect from = 2
kernel void measure(global int* from, global int* to, global long* distance) {
  *distance = (long)to - (long)from;
}
kernel void cross_over(global int* from, global long* distance) {
  *from = *(global int*)((long)from + *distance);
}
