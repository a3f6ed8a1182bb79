// Work-items leave these loops at different times, each with the last value that it loaded.

//@ run test_at_end global=8 local=8
//@ arg words = 10..17
//@ arg out = 0*8
//@ expect out = 10..17
kernel void test_at_end(global int* words, global int* out) {
  int id = get_global_id(0), at = 0, last;
  do last = words[at]; while (++at <= id);
  out[id] = last;
}

// A driver may reuse the condition's load for the one after the loop.
//@ run load_in_test global=7 local=7
//@ arg words = 2, 4, 5, 6, 8, 9, 11
//@ arg out = 0*7
//@ expect out = 5, 5, 5, 9, 9, 9, 11
kernel void load_in_test(global const int* restrict words, global int* restrict out) {
  int id = get_global_id(0), at = id;
  while (words[at] % 2 == 0) ++at;
  out[id] = words[at];
}

//@ run counted global=8 local=8
//@ arg words = 10..17
//@ arg out = 0*8
//@ expect out = 10..17
kernel void counted(global int* words, global int* out) {
  int id = get_global_id(0), last = -1;
  for (int at = 0; at < 100000; ++at) {
    last = words[at];
    if (at == id) break;
  }
  out[id] = last;
}
