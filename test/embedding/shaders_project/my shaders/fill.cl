#include "value.h"

kernel void fill(global int* data) { data[get_global_id(0)] = Value() * FACTOR + sizeof __FILE__; }
