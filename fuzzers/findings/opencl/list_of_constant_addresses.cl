int g=1; const int* const p=&g; int*const pp[2]={&g,0}; struct N{struct N*n;int v;} n1={&n1,3}; union U{char c;int i;} u={.c=1}; int* const q=&g;
kernel void k(global int* o){ *q=5; o[2]=*p; o[3]=*pp[0]+!pp[1]; o[4]=n1.n->n->v; o[5]=u.i; int*l[1]={q,&g}; *l[o[0]-2]+=1; o[6]=*l[0]; }
