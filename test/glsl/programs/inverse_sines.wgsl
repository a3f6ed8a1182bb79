// Mesa's own asin is 0.00016 out for the first of these.
//@ run
//@ arg x = -0.4141414, 0, 1, -1
//@ arg angles = zeros:2
//@ expect angles = -0.4269994, 0, 1.5707963, -1.5707963,
//@                 1.9977957, 1.5707963, 0, 3.1415927 within abs=0.00014

@group(0) @binding(0) var<storage> x: vec4f;
@group(0) @binding(1) var<storage, read_write> angles: array<vec4f>;

@compute @workgroup_size(1)
fn main() {
  angles[0] = asin(x);
  angles[1] = acos(x);
}
