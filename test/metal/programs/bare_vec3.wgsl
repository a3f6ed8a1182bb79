// Each of these buffers has room for three lanes only.
//@ run
//@ arg scale = 2, 3, 4
//@ arg offset = 10, 20, 30
//@ arg point = 1, 2, 3
//@ expect point = 12, 26, 46
@group(0) @binding(0) var<uniform> scale: vec3f;
@group(0) @binding(1) var<storage> offset: vec3f;
@group(0) @binding(2) var<storage, read_write> point: vec3f;

fn moved() -> vec3f { return point * scale + offset; }

@compute @workgroup_size(1)
fn main() {
  point = moved();
  point.z += scale[u32(scale.x)];
}
