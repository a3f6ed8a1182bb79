// A kernel with no parameters may still use pointers, unions and narrow integers.
//@ run unaided
//@ options -cl-fast-relaxed-math
//@ prints 2 513
__attribute__((reqd_work_group_size(1, 1, 1))) kernel void unaided() {
  union { uchar bytes[4]; uint word; } both = {{1, 2, 0, 0}};
  uchar* last = both.bytes;
  while (last[1]) ++last;
  printf("%d %u\n", *last, both.word);
}
