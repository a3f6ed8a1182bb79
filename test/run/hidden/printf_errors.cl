//@ options -w
kernel void computed(constant char* format) { printf(format); }  //@ error must be a string literal
kernel void unfinished() { printf("100%"); }                     //@ error '%' is not valid
kernel void unknown(global int* n) { printf("%n", n); }          //@ error '%n' is not valid
kernel void star() { printf("%*d", 2, 1); }                      //@ error OpenCL C has no '*'
kernel void lanes() { printf("%v5hld", 1); }                     //@ error 2, 3, 4, 8 or 16 lanes
kernel void modifier() { printf("%hhhd", 1); }                   //@ error the length modifiers are
kernel void wide_string() { printf("%ls", "a"); }                //@ error only numbers take
kernel void huge() { printf("%99999999999d", 1); }               //@ error at most 65535
kernel void few() { printf("%d %5.1f", 1); }                     //@ error no argument for '%5.1f'
kernel void scalar() { printf("%v4hld", 1); }                    //@ error needs a vector of 4 lanes
kernel void vector() { printf("%d", (int2)1); }                  //@ error '%d' needs a scalar
kernel void string() { printf("%s", 1); }                        //@ error '%s' needs a string
