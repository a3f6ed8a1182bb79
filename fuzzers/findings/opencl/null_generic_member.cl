struct N { struct N* n; int v; };
kernel void k(global int* o) { struct N a = {0, 1}, b = {&a, 2}; *o = b.n->n == 0; }
////////////////////////////////////////////////////////////////
