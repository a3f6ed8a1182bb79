// Pointers that go through memory or an integer within one launch.

typedef struct Node { global struct Node* next; long value; } Node;
typedef struct { global int* from; int count; } Job;

void Put(global ulong* slot, global int* pointer) { *slot = (ulong)pointer; }
global int* Get(const ulong* bits) { return (global int*)*bits; }

//@ run pointers global=2 local=2
//@ arg words = zeros:12
//@ arg data = 1..4
//@ arg out = zeros:10
//@ expect out = 2, 3, 2, 123, 4,  1, 3, 1, 123, 4
kernel void pointers(global ulong* words, global int* data, global int* out) {
  int id = get_local_id(0);
  out += 5 * id;
  Put(words + id, data + id);
  barrier(CLK_GLOBAL_MEM_FENCE);
  ulong bits = words[1 - id];
  out[0] = *Get(&bits);

  out[1] = *(global int*)(((size_t)(data + 1) + 7) & ~7UL);

  union { uint2 halves; global int* pointer; } punned = {as_uint2(bits)};
  out[2] = *punned.pointer;

  // Each round follows pointers that an earlier one stored.
  global Node* nodes = (global Node*)(words + 2);
  for (int added = 0; added < 3 && id == 0; ++added) {
    global Node* last = nodes;
    while (last->next) last = last->next;
    last->next = nodes + added + 1;
    last->next->value = added + 1;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (global Node* node = nodes->next; node; node = node->next) out[3] = 10 * out[3] + node->value;

  Job job = *(global Job*)(words + 10);
  job.from = data;
  out[4] = job.from[3];
}
