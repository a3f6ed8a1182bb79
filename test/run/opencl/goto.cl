// Every direction of goto. The expected values come from the same functions compiled as host C.

int forward(int n) {
  int trace = 1;
  if (n == 0) goto first;
  trace = trace * 10 + 2;
  if (n == 1) goto second;
  int late = n * 2;
  trace = trace * 10 + late;
first:
  trace = trace * 10 + 3;
second:
  return trace;
}

int out_of_loops(int n) {
  int sum = 0;
  for (int i = 0; i < 4; i++) {
    for (int j = 0; j < 4; j++) {
      if (i * j == n + 3) goto done;
      if (j > n) goto next_row;
      sum += i + j;
    }
    sum += 100;
  next_row:;
  }
  sum = -sum;
done:
  return sum;
}

// The break and the continue belong to the `for`, though a loop made of goto lies between.
int backward(int n) {
  int sum = 0;
  for (int i = 0; i < 5; i++) {
    int tries = 0;
  again:
    sum += ++tries;
    if (i == n) continue;
    if (i == n + 2) break;
    if (tries < 3) goto again;
    sum += 100;
  }
  return sum;
}

int into_blocks(int n) {
  int i = 2, trace = 0;
  if (n == 1) goto in_loop;
  if (n == 2) goto in_else;
  for (i = 0; i < 3; i++) {
    trace = trace * 3 + 1;
  in_loop:
    if (i & 1) {
    in_then:
      trace = trace * 3 + 2;
    } else {
    in_else:
      trace *= 3;
      if (n-- == 3) goto in_then;
    }
  }
  return trace;
}

// A loop with two ways in.
int irreducible(int n) {
  int trace = 0;
  if (n & 1) goto odd;
even:
  trace = trace * 3 + 1;
  if (--n < 0) return trace;
odd:
  trace = trace * 3 + 2;
  if (--n >= 0) goto even;
  return -trace;
}

// The condition is never evaluated: the `if` is only ever entered by its labels.
int between_branches(int n) {
  int trace = 0;
  goto low;
  if (n > 2) {
  high:
    trace = trace * 10 + 2;
  } else {
  low:
    trace = trace * 10 + 1;
    if (n & 1) goto high;
  }
  return trace;
}

int from_expression(int n) {
  ({
    if (n == 0) return 55;
  });
  int sum = n * 7 + (n > 1 ? ({
                       if (n == 2) goto out;
                       if (n == 3) return 33;
                       n;
                     })
                           : 5);
  return sum;
out:
  return -1;
}

//@ run paths global=5
//@ arg out = zeros:35
//@ expect out = 13, 12, 1243, 1263, 1283,
//@              6, 9, -30, 225, -448,
//@              108, 214, 320, 425, 425,
//@              291, 0, 0, 939, 875,
//@              1, 7, 16, 70, 151,
//@              55, 12, -1, 33, 32,
//@              1, 12, 1, 12, 1
kernel void paths(global int* out) {
  const int n = get_global_id(0);
  out[n] = forward(n);
  out[5 + n] = out_of_loops(n);
  out[10 + n] = backward(n);
  out[15 + n] = into_blocks(n);
  out[20 + n] = irreducible(n);
  out[25 + n] = from_expression(n);
  out[30 + n] = between_branches(n);
}

// Work-items go round the inner loop different numbers of times, and meet at the barriers.
//@ run rotate_twice global=4 local=4
//@ arg out = zeros:4
//@ expect out = 7, 10, 5, 4
kernel void rotate_twice(global int* out) {
  local int shared[4];
  const int id = get_local_id(0);
  int value = id, rounds = 0, steps;
outer:
  steps = 0;
inner:
  value++;
  if (steps++ < id) goto inner;
  shared[id] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = shared[(id + 1) % 4];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (++rounds < 2) goto outer;
  out[id] = value;
}
