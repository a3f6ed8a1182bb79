// A variable is as aligned as its declaration or its type says, in every address space.
//@ options -cl-std=CL2.0

// The target's optimizer would answer from the declaration if it could see the address.
uint Excess(size_t address, uint alignment) {
  volatile size_t hidden = address;
  return hidden % alignment;
}

typedef int Padded __attribute__((aligned(32)));
typedef struct { char first; char second __attribute__((aligned(16))); } Member;
typedef struct __attribute__((aligned(256))) { char only; } Page;

//@ run private_variables
//@ arg out = 0*7
//@ expect out = 0*6, 6
kernel void private_variables(global uint* out) {
  volatile char odd[3] = {1, 2, 3};
  char bytes[5] __attribute__((aligned(64)));
  volatile char between = 0;
  short scalar __attribute__((aligned(128)));
  Padded padded;
  Member members[3];
  Page page;
  int16 wide;
  out[0] = Excess((size_t)bytes, 64);
  out[1] = Excess((size_t)&scalar, 128);
  out[2] = Excess((size_t)&padded, 32);
  out[3] = Excess((size_t)&members[1].second, 16);
  out[4] = Excess((size_t)&page, 256);
  out[5] = Excess((size_t)&wide, 64);
  out[6] = odd[0] + odd[1] + odd[2] + between;
}

//@ run shared_variables
//@ arg out = 0*4
//@ expect out = 0, 0, 0, 9
constant char kOdd[3] = {1, 2, 3};
constant char kAligned[3] __attribute__((aligned(128))) = {4, 5, 6};
kernel void shared_variables(global uint* out) {
  local char odd[3];
  local char tile[7] __attribute__((aligned(512)));
  local long8 wide;
  const uint zero = out[0];
  odd[zero] = kOdd[zero + 2];
  tile[zero] = kAligned[zero + 2];
  out[0] = Excess((size_t)tile, 512);
  out[1] = Excess((size_t)&wide, 64);
  out[2] = Excess((size_t)kAligned, 128);
  out[3] = odd[zero] + tile[zero];
}

// These are more aligned than the buffer that holds them.
char counter = 1;
int page[3] __attribute__((aligned(4096))) = {7, 8, 9};
short blank __attribute__((aligned(512)));

//@ run program_variables
//@ arg out = 0*3
//@ expect out = 0, 0, 9
//@ run program_variables
//@ arg out = 0*3
//@ expect out = 0, 0, 13
kernel void program_variables(global uint* out) {
  out[0] = Excess((size_t)page, 4096);
  out[1] = Excess((size_t)&blank, 512);
  out[2] = page[counter++] + ++blank + (blank - 1) * 2;
}
