//@ options -cl-std=CL2.0

kernel void receives(read_only pipe int from, global int* out) {  //@ error not supported
  read_pipe(from, out);
}
