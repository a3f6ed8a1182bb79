// Loops, switches, short circuits and calls.
//@ spirv control_flow.comp.spv
//@ run
//@ arg numbers = 6, 7, 1, 0
//@ arg results = 0*28
// For each number: its Collatz steps, the sum of the odd numbers below it, the switch's result,
// its Fibonacci number, the first divisor from 2, the calls that a short circuit made, and a swap.
//@ expect results = 8, 9, 1000, 8, 2, 1, 12,   16, 9, 1000, 13, 7, 2, 21,
//@   0, 0, 110, 1, -1, 1, 21,   0, 0, 111, 0, -1, 2, 12
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer Numbers { int at[]; } numbers;
layout(binding = 1) buffer Results { int at[]; } results;

int calls = 0;

bool counted(bool value) {
  ++calls;
  return value;
}

int collatz(int n) {
  int steps = 0;
  while (true) {
    if (n <= 1) break;
    n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    ++steps;
  }
  return steps;
}

int odd_sum(int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) {
    switch (i & 1) {
      case 0: continue;
      default: break;
    }
    sum += i;
  }
  return sum;
}

int fall_through(int n) {
  int total = 0;
  switch (n) {
    case 0: total += 1;
    case 1: total += 10;
    case 2: case 3: total += 100; break;
    default: total = 1000;
  }
  return total;
}

int fibonacci(int n) {
  int a = 1, b = 0, i = 0;
  do {
    int next = a + b;
    a = b;
    b = next;
  } while (i++ < n);
  return a;
}

int first_divisor(int n) {
  for (int i = 2; i <= n; ++i) {
    for (int j = 1; j <= n; ++j) {
      if (i * j == n) return i;
    }
  }
  return -1;
}

void swap(inout int a, inout int b) {
  int old = a;
  a = b;
  b = old;
}

void main() {
  uint first = 7 * gl_LocalInvocationIndex;
  int n = numbers.at[gl_LocalInvocationIndex];
  results.at[first] = collatz(n);
  results.at[first + 1] = odd_sum(n);
  results.at[first + 2] = fall_through(n);
  results.at[first + 3] = fibonacci(n);
  results.at[first + 4] = first_divisor(n);
  if (n == 6 || (n != 1 && counted(true))) counted(true);
  if (n == 1 && counted(false)) calls = 99;
  results.at[first + 5] = calls;
  int pair[2] = {1, 2};
  for (int i = 0; i < n; ++i) swap(pair[0], pair[1]);
  results.at[first + 6] = 10 * pair[0] + pair[1];
}
