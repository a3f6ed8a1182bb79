// Every way in which a test can give a kernel its arguments.

typedef struct {
  char tag;
  float3 position;
  long id;
} Record;

//@ run unpack
//@ arg record = -3, 1.5, 2.5, 3.5, 9007199254740993
//@ arg narrow = 250
//@ arg out = zeros:3
//@ expect out = 247, 7, 9007199254740993
kernel void unpack(Record record, uchar narrow, global long* out) {
  out[0] = record.tag + narrow;
  out[1] = record.position.x + record.position.y + record.position.z;
  out[2] = record.id;
}

//@ run accumulate global=3 offset=1
//@ arg sum = 10*5
//@ arg extra = null
//@ expect sum = 10, 11, 12, 13, 10
//@ run accumulate global=2
//@ arg sum = previous
//@ arg extra = 100, 200
//@ expect sum = 110, 212, _, 13, ...
kernel void accumulate(global int* sum, global const int* extra) {
  size_t i = get_global_id(0);
  sum[i] += i + (extra ? extra[i] : 0);
}

//@ run shape global=4,6 local=2,3
//@ arg out = zeros:5
//@ expect out = 2, 2, 3, 4, 2
kernel void shape(global uint* out) {
  if (get_global_id(0) + get_global_id(1) > 0) return;
  out[0] = get_work_dim();
  out[1] = get_local_size(0);
  out[2] = get_local_size(1);
  out[3] = get_global_size(0);
  out[4] = get_num_groups(1);
}
