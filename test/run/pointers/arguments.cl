// Every way in which a kernel gets its arguments and learns of its launch.

typedef struct {
  char small;
  short medium[3];
  float3 direction;
} Mixed;

typedef struct {
  int values[64];
} Large;

// The large struct does not fit in Vulkan's push constants, and the argument after it does.
//@ run by_value
//@ arg out = zeros:7
//@ arg c = -3
//@ arg s = 1, 2, 3
//@ arg mixed = 4, 5, 6, 7, 8, 9, 10
//@ arg large = 100..163
//@ arg wide = 1..8
//@ arg index = 2
//@ expect out = -3, 3, 4, 7, 10, 162, 8
kernel void by_value(global int* out, char c, ushort3 s, Mixed mixed, Large large, int8 wide,
                     int index) {
  out[0] = c;
  out[1] = s.z;
  out[2] = mixed.small;
  out[3] = mixed.medium[index];
  out[4] = mixed.direction.z;
  out[5] = large.values[60 + index];
  out[6] = wide.s7;
}

int Position(void) { return get_global_id(0) * 100 + get_global_id(1); }

//@ run launch global=2,2 local=1,2 offset=3,5
//@ arg out = zeros:6
//@ expect out = 305, 405, 306, 406, 2, 12
kernel void launch(global int* out) {
  out[(get_global_id(1) - get_global_offset(1)) * 2 + get_group_id(0)] = Position();
  out[4] = get_work_dim();
  out[5] = get_local_size(0) * 10 + get_local_size(1);
}

typedef struct {
  int x, y, z;
} Triple;

//@ run two_locals global=32 local=32
//@ arg out = zeros:32
//@ arg triples = local:384
//@ arg bytes = local:32
//@ expect out = 62..0:-2
__attribute__((reqd_work_group_size(32, 1, 1)))
kernel void two_locals(global int* out, local Triple* triples, local void* bytes) {
  int i = get_local_id(0);
  triples[i].z = i;
  ((local char*)bytes)[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = triples[31 - i].z + ((local char*)bytes)[31 - i];
}

//@ run calls_a_kernel global=2,2 local=1,2
//@ arg out = zeros:7
//@ expect out = 0, 0, 100, 1, 101, 2, 12
kernel void calls_a_kernel(global int* out) { launch(out + 1); }
