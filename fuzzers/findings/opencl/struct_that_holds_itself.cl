extern constant struct S{S b* o, S b* in a,b,c;} s;
kernel void k(S b* o, S b* in) { o[0]=s.c; }
