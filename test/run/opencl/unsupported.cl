// What cannot be compiled is named where it is, and each function gets its own error.
//@ options -cl-std=CL2.0

int missing(int);
extern constant int kMissing;
global int counter;  //@ error program-scope variable that can change

kernel void calls(global int* out) {
  *out = missing(1);  //@ error 'missing' is declared but never defined
}

kernel void reads(global int* out) {
  *out = kMissing;  //@ error 'kMissing' is declared but never defined
}

kernel void counts() { counter++; }

kernel void prints() {
  printf("hello");  //@ error 'printf' is not supported
}
