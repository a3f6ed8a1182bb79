// A pointer is followed through calls, branches and variables to the access that leaves its object.
//@ options --sanitize

//@ run past_buffer global=8
//@ arg out = 0*7
//@ expect out = 0..6
kernel void past_buffer(global int* out) {
  size_t i = get_global_id(0);
  out[i] = i;  //@ fault 4-byte write is out of range: it is at byte 28 of 'out', whose size is 28
}

//@ run followed
//@ arg a = 1, 2, 3, 4
//@ arg b = 5, 6
//@ arg n = 3
global const int* choose(global const int* a, global const int* b, int n) { return n > 5 ? a : b; }
int sum(global const int* p, int n) {
  int total = 0;
  while (n-- > 0) total += *p++;  //@ fault read is out of range: it is at byte 8 of 'b'
  return total;
}
kernel void followed(global int* a, global const int* b, int n) { a[0] = sum(choose(a, b, n), n); }

//@ run before_local
//@ arg tile = local:16
//@ arg n = -1
kernel void before_local(local int* tile, int n) {
  tile[n] = 1;  //@ fault it is at byte -4 of 'tile', whose size is 16
}

//@ run member
//@ arg rows = 0*5
//@ arg n = 4
typedef struct {
  int cells[4];
  int count;
} Row;
kernel void member(global Row* rows, int n) {
  rows->cells[n] = 1;  //@ fault index 4 is out of range: the array's length is 4
}

//@ run lane
//@ arg data = 4
kernel void lane(global int* data) {
  int4 v = (int4)(1, 2, 3, data[0]);
  data[0] = v[data[0]];  //@ fault index 4 is out of range: the vector has 4 components
}

//@ run far_away
//@ arg out = 0*4
//@ arg n = 0x40000000
kernel void far_away(global int* out, uint n) {
  out[n] = 1;  //@ fault write is out of range
}
