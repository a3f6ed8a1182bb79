//@ options --sanitize
//@ skip opencl OpenCL C output has no WGSL textures
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> out: vec4f;
@group(0) @binding(2) var canvas: texture_storage_2d<rgba8unorm, write>;

//@ run load
//@ arg picture = texture:2x2:rgba8unorm
//@ arg out = 0*4
@compute @workgroup_size(3) fn load(@builtin(local_invocation_index) i: u32) {
  let color = textureLoad(picture, vec2(i, 1), 0);  //@ fault texel (2, 1) is out of range: the texture's size is (2, 2)
  if color.r > 0.5 { out = color; }
}

//@ run store
//@ arg canvas = texture:2x2
@compute @workgroup_size(2) fn store(@builtin(local_invocation_index) i: u32) {
  textureStore(canvas, vec2(i32(i) - 1, 0), vec4f(1));  //@ fault texel (-1, 0) is out of range
}
