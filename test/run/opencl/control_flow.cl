// Jumps that no target has. The expected values are the untranslated kernels' on PoCL.

// Duff's device.
int copy_sum(global const int* from, int count) {
  int sum = 0, rounds = (count + 3) / 4;
  switch (count % 4) {
    case 0:
      do {
        sum = sum * 3 + *from++;
        case 3:
          sum = sum * 3 + *from++;
        case 2:
          sum = sum * 3 + *from++;
        case 1:
          sum = sum * 3 + *from++;
      } while (--rounds > 0);
  }
  return sum;
}

// A coroutine, as decompressors have them: cases inside nested loops, and goto to one exit.
typedef struct {
  int state, row, column;
} Walker;

#define YIELD(number, value) \
  do {                       \
    walker->state = number;  \
    result = value;          \
    goto leave;              \
    case number:;            \
  } while (0)

int resume(Walker* walker, int limit) {
  int result = -1;
  switch (walker->state) {
    case 0:
      for (walker->row = 0; walker->row < limit; ++walker->row) {
        if (walker->row == 1) continue;
        for (walker->column = 0;; ++walker->column) {
          if (walker->column > walker->row) break;
          if (walker->column & 1) {
            YIELD(1, walker->row + 10);
          } else {
            switch (walker->row) {
              case 2:
                goto skipped;
              default:
                break;
            }
            YIELD(2, walker->column);
          }
        skipped:;
        }
        YIELD(3, 7);
      }
      walker->state = 4;
  }
leave:
  return result;
}

// A jump from one case into the middle of another, and back to before the switch.
int machine(int n) {
  int trace = 0;
top:
  switch (n & 3) {
    int skipped_declaration;
    default:
      trace = trace * 5 + 1;
      if (n > 4) goto inside;
    case 1:
      skipped_declaration = n;
      trace = trace * 5 + skipped_declaration % 5;
      break;
    case 2:
      for (int i = 0; i < 2; ++i) {
        trace += 100;
        if (i == n % 3) break;
      }
    inside:
      trace = trace * 5 + 3;
      if (--n > 0) goto top;
  }
  return trace;
}

// Each of the three labels can be reached from the other two.
uint triangle(uint seed) {
  uint trace = 0, steps = 6;
  if (seed % 3 == 1) goto b;
  if (seed % 3 == 2) goto c;
a:
  trace = trace * 4 + 1;
  if (!steps--) return trace;
  if ((seed = seed * 5 + 1) & 4) goto c;
b:
  trace = trace * 4 + 2;
  if (!steps--) goto end;
  if ((seed = seed * 5 + 1) & 4) goto a;
c:
  trace = trace * 4 + 3;
  while (steps--) {
    if ((seed = seed * 5 + 1) & 4) goto a;
    if (seed & 8) goto b;
  }
end:
  return ~trace;
}

// A continue in a do loop goes to its test, past a switch; conditions have side effects.
int tests_with_effects(int n) {
  int trace = 0, i = 0;
  do {
    switch (i++ ^ n) {
      case 0 ... 1:
        continue;
      case 3:
        trace += 50;
    }
    trace = trace * 2 + i;
  } while (trace++, i < 4 && (n-- > 0 || trace < 9));
  for (int j = 0; j++ < n || (trace += 1000, 0); j += trace & 1) trace += j;
  return trace;
}

int wide_switch(long selector) {
  switch (selector) {
    case 1L << 32:
      return 1;
    case 0:
    case -1L << 32:
      selector += 5;
    case 2L << 32:
      return selector >> 31;
  }
  switch ((char)(selector >> 26)) {
    case -64:
      return 9;
  }
  return 0;
}

//@ run jumps global=6
//@ arg in = 1..8
//@ arg out = zeros:36
//@ expect out = 5, 18, 58, 179, 543, 1636, 0, 7, 7, 434, 0x6f5f4d, 0xeef4926a, 5016, 8, 9, 0, 2515,
//@     2715, 0xfffff988, 0xfffff621, 0x3b9d, 0xffffe488, 621, 0xfffffc48, 1014, 1021, 1010, 2541,
//@     1022, 1012, 0xfffffffe, 0, 1, 4, 9, 0
kernel void jumps(global const int* in, global uint* out) {
  const int n = get_global_id(0);
  out[n] = copy_sum(in, n + 2);
  Walker walker = {0};
  uint trace = 0;
  for (int value; (value = resume(&walker, n)) >= 0;) trace = trace * 7 + value;
  out[6 + n] = trace;
  out[12 + n] = machine(n + 2);
  out[18 + n] = triangle(n);
  out[24 + n] = tests_with_effects(n);
  out[30 + n] = wide_switch((n - 1) * 0x100000000L);
}

void exchange(local int* shared, int* value) {
  shared[get_local_id(0)] = *value;
  barrier(CLK_LOCAL_MEM_FENCE);
  *value += shared[get_local_size(0) - 1 - get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
}

// The group jumps together into a loop that has barriers, and its members apart between them.
// PoCL cannot compile it as it stands, so these values are from a model on the host.
//@ run barriers global=12 local=12
//@ arg out = zeros:12
//@ arg start = 1
//@ expect out = 230, 177, 172, 179, 226, -211, -210, 225, 184, 167, 186, 237
kernel void barriers(global int* out, int start) {
  local int shared[12];
  int value = get_local_id(0), round = 0;
  if (start) goto middle;
  for (; round < 3; ++round) {
    exchange(shared, &value);
  middle:
    for (int i = 0; i < 5; ++i) {
      if (i == get_local_id(0) % 7) goto found;
      value += i * round + 1;
    }
    value = -value;
  found:
    exchange(shared, &value);
    value ^= get_local_id(0);
  }
  out[get_local_id(0)] = value;
}

// What would hang or crash compiles, and does no harm until it is reached.
//@ run never_reached
//@ arg out = 1
//@ expect out = 2
kernel void never_reached(global int* out) {
  if (*out == 5) *out = *(global int*)0;
  if (*out == 6) {
  forever:
    goto forever;
  }
  while (*out == 7) {
    for (;;) {
    }
  }
  ++*out;
}
