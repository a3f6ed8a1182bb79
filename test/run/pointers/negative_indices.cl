// A negative index that is a size_t on its way must reach the target as a signed one. Otherwise
// the optimizer takes each store to be past its pointer, and the load of cells[1] to miss it.

//@ run through_size_t
//@ arg in = 5, 0
//@ arg out = zeros:4
//@ expect out = 1, 5, 7, 9
kernel void through_size_t(global const int* in, global int* out) {
  int first[12] = {0}, second[12] = {0}, third[12] = {0}, fourth[12] = {0};
  const int start = in[0], zero = in[1];
  vstore4((int4)(1, 2, 3, 4), -1, first + start);
  out[0] = first[1];
  vstore2((int2)(5, 6), zero - 1, second + 3);
  out[1] = second[1];
  (third + 2)[(long)(get_global_id(0) - 1)] = 7;
  out[2] = third[1];
  fourth[start - 4] = 9;
  out[3] = vload3(zero - 1, fourth + 4).x;
}
