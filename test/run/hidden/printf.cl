// Each conversion, flag, vector specifier and length modifier, as C99 and OpenCL C define them.
//@ options -w

constant char kFormat[] = "named %d\n";
constant char* constant kColors[] = {"red", "green"};

void Log(constant char* what, int value) { printf("%s=%d\n", what, value); }

//@ run formats
//@ arg i = -42
//@ arg f = 1.5
//@ arg word = 104, 101, 121
//@ arg out = 7
//@ expect out = 0
//@ prints -42 -42 37777777726 4294967254 ffffffd6 FFFFFFD6
//@ prints [  -42] [-42  ] [-0042] [+42] [ 42] [-00042] [052] [0x2a] [] [ +042]
//@ prints -42 214 -42 65494 -180388626432 ffffffd600000000 3
//@ prints 1.500000 1.500000 1.500000e+00 1.50E+00 1.5 1.5E-10 0x1.8p+0 0X1.8P+0 2 2.
//@ prints [    1.50] [1.50    ] [+0001.50] -0.0 inf -INF 0.1
//@ prints A [  B] [C  ] 100% [ hey] [he] [literal] [lit  ] []
//@ prints 1,2,3,-42 ff,00,d6 -42,7 1,-42 0x1,0x2,0x3,0x4,0x5,0x6,0x7,0x2a
//@ prints " 1.5, 3.0, 4.5, 6.0 1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5,1.5 -42,1"
//@ prints named 5
//@ prints ""
//@ prints "green=-42"
//@ prints in formats: "negative" 0x0 1
kernel void formats(int i, float f, global char* word, global int* out) {
  printf("%d %i %o %u %x %X\n", i, i, i, i, i, i);
  printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.5d] [%#o] [%#x] [%.0d] [%+5.3d]\n", i, i, i, -i, -i, i,
         -i, -i, i + 42, -i);
  long wide = (long)i << 32;
  printf("%hhd %hhu %hd %hu %ld %lx %d\n", i, i, i, i, wide, wide, get_global_id(0) + 3);
  printf("%f %F %e %.2E %g %G %a %A %.0f %#.0f\n", f, f, f, f, f, 1.5e-10f, f, f, f, f);
  printf("[%8.2f] [%-8.2f] [%+08.2f] %.1f %f %F %lg\n", f, f, f, -0.0f, INFINITY, -INFINITY, 0.1f);
  printf("%c [%3c] [%-3c] 100%% [%4.3s] [%.2s] [%s] [%-5.3s] [%s]\n", 'A', 'B', 'C', word, word,
         "literal", "literal", "");
  printf("%v4hld %.2v3hhx %v2hd %v2ld %#v8hlx\n", (int4)(1, 2, 3, i), (uchar3)(255, 0, i),
         (short2)(i, 7), (long2)(1, i), (uint8)(1, 2, 3, 4, 5, 6, 7, -i));
  printf("%4.1v4hlf %v16hlg %v2d\n", (float4)(1, 2, 3, 4) * f, (float16)f, (char2)(i, 1));
  printf(kFormat, 5, i++);
  printf("");
  printf("\n\0never");
  Log(kColors[i < 0], i - 1);
  printf("in %s: ", __func__);
  *out = printf("\"%s\" %p %d\n", i < 0 ? "negative" : "positive", (global int*)0, i < 0);
}

//@ run each global=4 local=2
//@ prints item=0
//@ prints item=1
//@ prints item=2
//@ prints item=3
//@ run each global=2
//@ options --features -int64 --pointers descriptors
//@ prints item=0
//@ prints item=1
kernel void each() { Log("item", get_global_id(0)); }

// The buffer has room for 262,142 words, and a record here takes 17.
//@ run overflows global=16384 local=64
//@ arg results = 0, 0
//@ expect results = 15420, 964
kernel void overflows(global int* results) {
  atomic_inc(&results[-printf("%v16hld\n", (int16)0)]);
}
