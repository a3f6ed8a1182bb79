// A compound literal lives to the end of its C block, and a returned struct to the end of the
// expression, though a target has each arm of `?:`, loop step and case in a block of its own.

//@ run temporaries
//@ arg in = 3, 5, 0
//@ arg out = zeros:5
//@ expect out = 582, 5, 1351, 508, 50
typedef struct { int a[4]; } Four;

Four from(int x) { return (Four){{x, x + 1, x + 2, x + 3}}; }

int in_a_choice(int a, int b, int zero) {
  int* p = a ? (private int[]){a, b, 7, 8} : (private int[]){3, 4, 5, 6};
  int other[4] = {zero, zero + 1, zero + 2, zero + 3};
  other[a] = 9;
  return p[b - 4] * 100 + p[a] * 10 + other[b - 3];
}

int after_and(int a, int b, int zero) {
  int* p = 0;
  if (a && (p = &(private int){b})) {
    int other[2] = {zero, zero};
    other[zero]++;
    return *p + other[zero + 1];
  }
  return 0;
}

int in_a_step(int a, int zero) {
  int sum = 0, i = 0;
  for (int* p = (private int[]){1, 2}; i < a; p = (private int[]){i * 3, i + 7}, i++) {
    int other[2] = {zero, zero};
    other[zero] = i;
    sum = sum * 20 + p[zero] + p[zero + 1] + other[zero + 1];
  }
  return sum;
}

int in_a_case(int a, int b, int zero) {
  int* p = 0;
  switch (a) {
    case 3:
      p = (private int[]){b, a};
    case 4: {
      int other[2] = {zero, zero};
      other[zero] = 1;
      return p[zero] * 10 + other[zero + 1];
    }
  }
  return 0;
}

kernel void temporaries(global const int* in, global int* out) {
  const int a = in[0], b = in[1], zero = in[2];
  *out++ = in_a_choice(a, b, zero);
  *out++ = after_and(a, b, zero);
  *out++ = in_a_step(a, zero);
  *out++ = (a ? from(b).a : from(a).a)[a] + (zero ? from(b).a : from(a).a)[a - 1] * 100;
  *out++ = in_a_case(a, b, zero);
}
