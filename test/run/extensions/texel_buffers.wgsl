requires texel_buffers;
//@ skip webgpu WGSL output has no texel buffers
//@ skip opencl textures in WGSL do not reach OpenCL C

@group(0) @binding(0) var colors: texel_buffer<rgba8unorm, read>;
@group(0) @binding(1) var totals: texel_buffer<r32uint, read_write>;

fn red(from_buffer: texel_buffer<rgba8unorm, read>, i: i32) -> u32 {
  return u32(round(255 * textureLoad(from_buffer, i).r));
}

// The last invocation reads past the end, and gets the last texel.
//@ run
//@ arg colors = texture:3:1, 0, 0, 0,  2, 0, 0, 0,  3, 0, 0, 0
//@ arg totals = texture:4:10, 20, 30, 40
//@ expect totals = 311, 322, 333, 343
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
  let sum = textureLoad(totals, id).r + red(colors, i32(id)) + 100 * textureDimensions(colors);
  textureStore(totals, id, vec4(sum));
}
