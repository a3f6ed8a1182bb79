// What cannot be compiled is named where it is, and each function gets its own error.

int missing(int);
extern constant int kMissing;

kernel void calls(global int* out) {
  *out = missing(1);  //@ error 'missing' is declared but never defined
}

kernel void reads(global int* out) {
  *out = kMissing;  //@ error 'kMissing' is declared but never defined
}

#pragma clang diagnostic ignored "-Wc23-extensions"
kernel void embeds(global int* out) {
  int bytes[] = {*out,
#embed __FILE__  //@ error #embed is supported only as the whole initializer
  };
}

constant int kOne = 1;
extern constant int kSame __attribute__((alias("kOne")));  //@ error 'kSame' is defined by the attribute 'alias'
int one(void) { return kOne; }
int same(void) __attribute__((alias("one")));  //@ error 'same' is defined by the attribute 'alias'

kernel void reads_alias(global int* out) { *out = kSame; }
kernel void calls_alias(global int* out) { *out = same(); }
