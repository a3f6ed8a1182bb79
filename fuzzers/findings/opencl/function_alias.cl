int g(int x) __asm__("other"); int g(int x){return x;} int h(int) __attribute__((alias("other")));
kernel void k(global int*o){ o[0]=h(1); }
 
//
