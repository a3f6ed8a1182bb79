#include <metal_stdlib>
using namespace metal;

int main() { return 0; }  // error: named 'main'
