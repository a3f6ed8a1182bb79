// The upper halves of products, which none of the three languages computes with one operator.

//@ run global=4 local=4
//@ arg x = 0xf000000100000003, 0x80000002f0000005, 3, 0xffffffffffffffff
//@ arg out = zeros:12
//@ expect out = 0, 0, 0, 0,  0xf000000100000002, 0x80000002f0000004, 2, 0xfffffffffffffffe,
//@     0xffffffffffffffff, 0xfffffffffffffffe, 0, 0xffffffffffffffff
kernel void products(global const ulong* x, global ulong* out) {
  size_t id = get_global_id(0);
  out[id] = mul_hi((uint)x[id], 1u);
  out[4 + id] = mul_hi(x[id], x[3]);
  out[8 + id] = mul_hi((long)x[id], (long)x[2]);
}
