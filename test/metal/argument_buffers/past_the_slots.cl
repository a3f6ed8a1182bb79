// A kernel with more buffers than Metal has slots takes their addresses, with no flag.
//@ run global=1
//@ arg out = 0*32
//@ arg b00 = 100
//@ arg b01 = 101
//@ arg b02 = 102
//@ arg b03 = 103
//@ arg b04 = 104
//@ arg b05 = 105
//@ arg b06 = 106
//@ arg b07 = 107
//@ arg b10 = 108
//@ arg b11 = 109
//@ arg b12 = 110
//@ arg b13 = 111
//@ arg b14 = 112
//@ arg b15 = 113
//@ arg b16 = 114
//@ arg b17 = 115
//@ arg b20 = 116
//@ arg b21 = 117
//@ arg b22 = 118
//@ arg b23 = 119
//@ arg b24 = 120
//@ arg b25 = 121
//@ arg b26 = 122
//@ arg b27 = 123
//@ arg b30 = 124
//@ arg b31 = 125
//@ arg b32 = 126
//@ arg b33 = 127
//@ arg b34 = 128
//@ arg b35 = 129
//@ arg b36 = 130
//@ arg b37 = 131
//@ expect out = 100..131

#define EIGHT(F, n) F(n##0), F(n##1), F(n##2), F(n##3), F(n##4), F(n##5), F(n##6), F(n##7)
#define ALL(F) EIGHT(F, b0), EIGHT(F, b1), EIGHT(F, b2), EIGHT(F, b3)
#define DECLARE(name) global const int* name
#define COPY(name) *out++ = *name

kernel void gather(global int* out, ALL(DECLARE)) { ALL(COPY); }
