// Fall-through and misplaced labels. The expected values come from the same functions compiled as
// host C.

int falls_through(int n) {
  int trace = 0;
  switch (n) {
    case 0:
      trace = 1;
    case 1:
    case 7:
      trace = trace * 10 + 2;
      if (n == 1) break;
    default:
      trace = trace * 10 + 3;
    case 2:
      trace = trace * 10 + 4;
      break;
    case 3 ... 4:
      return -n;
    case 5:
      trace = 5;
  }
  return trace;
}

int shares_variables(int n) {
  int sum = 0;
  for (int i = 0; i < 3; i++) {
    switch ((n + i) % 4) {
      case 0:;
        int first = 10;
        sum += first;
        continue;
        int unreached;
      case 1:
        first = 20;
        unreached = 3;
        sum += first * unreached;
    }
    sum++;
  }
  return sum;
}

int duff(int count) {
  int sum = 0, next = 1, rounds = (count + 3) / 4;
  switch (count % 4) {
    case 0:
      do {
        sum += next++;
        case 3:
          sum += 2 * next++;
        case 2:
          sum += 3 * next++;
        case 1:
          sum += 4 * next++;
      } while (--rounds > 0);
  }
  return sum;
}

// The shape of a resumable decoder.
int coroutine(int state) {
  int i = 1, trace = 0;
  switch (state) {
    int step;
    case 0:
      for (i = 0; i < 3; i++) {
        trace = trace * 4 + 1;
        case 1:
          step = i + state;
          if (step == 4) break;
          while (trace % 3 != 0) {
            case 2:
              trace++;
          }
          if (state == 2) goto leave;
        case 3:
          trace *= 2;
      }
      break;
    default:
      trace = -state;
  }
  trace += 1000;
leave:
  return trace;
}

int loops(int n) {
  int sum = 0, i = 0;
  do {
    if (i == n) continue;
    sum += i;
  } while (++i < 4);
  do {
    if (n > 3) break;
    sum += 50;
  } while (0);
  while (i-- > 0 && sum < 55) sum += 2;
  return sum;
}

//@ run paths global=8
//@ arg out = zeros:40
//@ expect out = 1234, 2, 4, -3, -4, 5, 34, 234,
//@              72, 63, 12, 72, 72, 63, 12, 72,
//@              4, 11, 20, 30, 44, 61, 80, 100,
//@              1438, 1006, 3, 1006, 996, 995, 994, 993,
//@              56, 55, 56, 55, 14, 14, 14, 14
kernel void paths(global int* out) {
  const int n = get_global_id(0);
  out[n] = falls_through(n);
  out[8 + n] = shares_variables(n);
  out[16 + n] = duff(n + 1);
  out[24 + n] = coroutine(n);
  out[32 + n] = loops(n);
}
