// Each kind of resource, in groups that have gaps and are not declared in order.
//@ options --msl-argument-buffers --bind 5:0=1:4
//@ golden msl
//@ run
//@ arg group0 = 0*6
//@ arg tint = 1, 2, 3
//@ arg rows = 10..17
//@ arg scale = 3, 4
//@ arg counter = 40
//@ arg canvas = texture:1x1:r32uint:7
//@ arg moved = texture:1x1:r32uint:9
//@ arg shift = 1000
//@ expect group0 = 1006, 16, 12, 6, 40, 16
//@ expect counter = 42
//@ expect canvas = 16

struct Scale { by: u32, and: u32 }

var<immediate> shift: u32;
@group(0) @binding(7) var<storage, read_write> group0: array<u32>;
@group(0) @binding(2) var<uniform> tint: vec3u;
@group(0) @binding(3) var<uniform> rows: array<vec4u, 2>;
@group(3) @binding(0) var<uniform> scale: Scale;
@group(3) @binding(1) var<storage, read_write> counter: atomic<u32>;
@group(1) @binding(1) var canvas: texture_storage_2d<r32uint, read_write>;
@group(5) @binding(0) var moved: texture_2d<u32>;
@group(2) @binding(0) var<storage> unused: u32;

fn area() -> u32 { return scale.by * scale.and; }

@compute @workgroup_size(1)
fn main() {
  group0[0] = shift + tint.x + tint.y + tint.z;
  group0[1] = rows[1].z;
  group0[2] = area();
  group0[3] = arrayLength(&group0);
  group0[4] = atomicAdd(&counter, 2);
  textureStore(canvas, vec2(0), textureLoad(canvas, vec2(0)) + textureLoad(moved, vec2(0), 0));
  group0[5] = textureLoad(canvas, vec2(0)).r;
}
