// Lanes of 8 and 16 bits wrap at their own width, and arguments of every size arrive by value.
//@ run global=2 local=2 offset=5
//@ arg byte = 200
//@ arg pair = -3, 70000
//@ arg v = 65535, 2, 3
//@ arg scratch = local:8
//@ arg out = zeros:8
//@ expect out = 144, 1, -1, 69997, 11, 1, -56, 6

typedef struct {
  char small;
  int large;
} Pair;

kernel void narrow(uchar byte, Pair pair, ushort3 v, local int* scratch, global int* out) {
  scratch[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) != 0) return;

  out[0] = (uchar)(byte + byte);
  out[1] = (v * v).x;
  out[2] = (v > (ushort3)(2)).z;
  out[3] = pair.small + pair.large;
  out[4] = scratch[0] + scratch[1];
  out[5] = get_work_dim();
  out[6] = as_char(byte);
  out[7] = (v.y > v.x ? v : v * v.y).z;
}
