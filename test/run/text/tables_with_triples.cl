// NVIDIA's OpenCL misplaces what follows a three-lane vector in a constant. These tables also hold
// addresses, or are pointed into.

//@ run
//@ arg one = 1
//@ arg out = zeros:5
//@ expect out = 456, 20, 12, 6, 37
//@ run
//@ options --workarounds +three_lane_constants
//@ arg one = 1
//@ arg out = zeros:5
//@ expect out = 456, 20, 12, 6, 37
typedef struct {
  int3 position;
  constant int* weight;
  int tag;
} Site;

typedef struct __attribute__((packed)) {
  char mark;
  constant int* weight;
  int3 position;
  short tag;
} Tight;

constant int kWeights[2] = {10, 20};
constant Site kSites[2] = {{(int3)(1, 2, 3), &kWeights[0], 11}, {(int3)(4, 5, 6), &kWeights[1], 12}};
constant int3 kCorners[2] = {(int3)(1, 2, 3), (int3)(4, 5, 6)};
constant int3* constant kChoices[2] = {kCorners, kCorners + 1};
constant Tight kTight[2] = {{1, &kWeights[0], (int3)(1), 2}, {3, &kWeights[1], (int3)(4, 5, 6), 8}};

kernel void look_up(int one, global int* out) {
  out[0] = kSites[one].position.x * 100 + kSites[one].position.y * 10 + kSites[one].position.z;
  out[1] = *kSites[one].weight;
  out[2] = kSites[one].tag;
  out[3] = kChoices[one]->z;
  out[4] = kTight[one].mark + *kTight[one].weight + kTight[one].position.z + kTight[one].tag;
}
