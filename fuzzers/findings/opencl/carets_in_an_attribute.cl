
int __attribute__(int x) __attribute__((overloadable)){}
int f(int x) __attribute__((^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^overloadable)){return 2;}
