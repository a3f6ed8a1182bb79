// A demoted double keeps its 8 bytes wherever it is stored, and is a float only while it is used.
//@ options --msl-demote-doubles -cl-std=CL2.0

// 2^24 + 1 is the first integer that a float cannot hold.
//@ run arguments
//@ arg tag = 3
//@ arg scale = 0.5
//@ arg pair = 10, 20
//@ arg given = 7, 1.25, 9, 2, 4
//@ arg x = 16777217, 1e300, 0.1, 6
//@ arg y = zeros:7
//@ expect y = 8388608, 1e300, 0.1, 23, 5, 15, 0.100000001490116119384765625

typedef struct {
  char before;
  double value;
  int between;
  double2 pair;
} Mixed;

kernel void arguments(char tag, double scale, double2 pair, Mixed given, constant double* x,
                      global double* y) {
  y[0] = x[0] * scale;
  y[1] = x[1];  // A plain copy keeps every bit.
  y[2] = x[2];
  y[3] = pair.y + tag;
  y[4] = given.value * given.pair.y;
  y[5] = given.between + x[3];
  y[6] = x[2] * 2 * scale;
}

//@ run structs
//@ arg all = 1, 1e300, 2, 0.25, 8,  0*5,  0*5
//@ arg sizes = zeros:4
//@ expect all = 1, 1e300, 2, 0.25, 8,  1, 1e300, 2, 0.25, 8,  5, 8.25, 6, 16, 0.5
//@ expect sizes = 8, 48, 8, 32

static Mixed swapped(Mixed m) { return (Mixed){5, m.pair.x + m.pair.y, 6, m.pair.yx * 2}; }

kernel void structs(global Mixed* all, global int* sizes) {
  all[1] = all[0];
  all[2] = swapped(all[0]);
  sizes[0] = sizeof(double);
  sizes[1] = sizeof(Mixed);
  sizes[2] = (global char*)&all->value - (global char*)all;
  sizes[3] = (global char*)&all->pair - (global char*)all;
}

//@ run vectors
//@ arg x = 1..16
//@ arg triples = 1, 2, 3,  0*3
//@ arg wide = 1..16
//@ arg y = zeros:12
//@ expect triples = 1, 50, 3,  6, 4, 2
//@ expect wide = 1.5..16.5
//@ expect y = 8, 10, 12,  0,  10, 12, 14, 16, 18, 20, 22, 24

kernel void vectors(global const double* x, global double3* triples, global double16* wide,
                    global double* y) {
  triples[1] = triples[0].zyx * 2;
  triples[0].y = 50;
  *wide += 0.5;
  vstore3(vload3(1, x) * 2, 0, y);
  vstore8(vload8(0, x) + vload8(1, x), 0, y + 4);
}

//@ run spaces global=4 local=4
//@ arg x = 1..4
//@ arg scratch = local:32
//@ arg y = zeros:4
//@ expect y = 114.5, 213.25, 412.125, 811.0625
//@ run read_total
//@ arg y = zeros:1
//@ expect y = 8.5

constant double kSteps[] = {0.5, 0.25, 0.125, 0.0625};
global double total = 4.5;

static void add(double* to, double amount) { *to += amount; }

kernel void spaces(global const double* x, local double* scratch, global double* y) {
  local double copied[4];
  const size_t i = get_local_id(0);
  event_t copy = async_work_group_copy(copied, x, 4, 0);
  wait_group_events(1, &copy);
  scratch[i] = 10;
  add(scratch + i, copied[3 - i]);
  double table[4] = {100};
  for (int k = 1; k < 4; ++k) table[k] = table[k - 1] * 2;
  double sum = kSteps[i];
  add(&sum, table[i]);
  y[i] = sum;
  add(y + i, scratch[i]);
  if (i == 0) total += x[3];
}

kernel void store_total(global double* y, double extra) { *y = total + extra; }

// A kernel's parameters come from the host as 8 bytes, but from another kernel as floats.
kernel void read_total(global double* y) { store_total(y, 0); }
