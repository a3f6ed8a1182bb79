kernel void k(global int* o) { o[0] = o[1] ^^^ o[2]; }
///
