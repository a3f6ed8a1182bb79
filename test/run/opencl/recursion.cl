int depth(int n) { return n ? depth(n - 1) + 1 : 0; }  //@ error is recursive

kernel void descends(global int* out) { *out = depth(*out); }
