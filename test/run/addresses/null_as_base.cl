// Old code converts between pointers and numbers by measuring from null.
//@ requires addresses

long distance_between(global char* to, global char* from) { return to - from; }

//@ run keep
//@ arg values = 5, 6, 7
//@ arg kept = 0*2
//@ expect values = 5, 6, 7
kernel void keep(global int* values, global long* kept) {
  kept[0] = distance_between((global char*)(values + 1), 0);
}

//@ run keep_if_absolute
//@ arg values = previous
//@ arg kept = previous
//@ arg is_relative = 0
//@ expect values = 5, 6, 7
kernel void keep_if_absolute(global int* values, global long* kept, int is_relative) {
  global int* base = is_relative ? values : 0;
  kept[1] = (size_t)(values + 2) - (size_t)base;
}

//@ run follow
//@ arg kept = previous
//@ arg out = 0*2
//@ expect out = 6, 7
kernel void follow(global long* kept, global int* out) {
  out[0] = *(global int*)((global char*)0 + kept[0]);
  out[1] = ((global int*)0)[kept[1] / 4];
}
