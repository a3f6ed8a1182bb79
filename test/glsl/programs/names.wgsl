// Legal WGSL names that GLSL reserves, or that would clash once they are made legal.
//@ options --validate
//@ variant es
//@ variant desktop --glsl-version 450
//@ run
//@ arg buffer = 0, 0
//@ expect buffer = 66, 3

struct sampler2D { length: u32, x__y: u32, x_y: u32, flat: u32 }
struct ivec3 { out: u32 }

@group(0) @binding(0) var<storage, read_write> buffer: ivec3_pair;
struct ivec3_pair { inout: u32, rf_padding0: u32 }
var<private> gl_Position = 1u;
var<private> GL_ES = 2u;
var<private> _webgl_x = 3u;
var<private> atomic__uint = 4u;
var<private> rf_compute_buffer = 5u;

fn texture(input: u32) -> u32 { return input; }
fn imageLoad(in: u32) -> u32 { return in; }
fn floatBitsToUint() -> u32 { return 8; }

@compute @workgroup_size(1)
fn main() {
  let uniform = sampler2D(9, 10, 11, 1);
  let mat3 = ivec3(2);
  let barrier = bitcast<u32>(bitcast<f32>(buffer.inout));
  buffer.inout = gl_Position + GL_ES + _webgl_x + atomic__uint + rf_compute_buffer + texture(6) +
                 imageLoad(7) + floatBitsToUint() + uniform.length + uniform.x__y + uniform.x_y;
  buffer.rf_padding0 = uniform.flat + mat3.out + barrier;
}
