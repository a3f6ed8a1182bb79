//@ options --sanitize
//@ skip opencl OpenCL C output has no WGSL textures
requires sized_binding_array;
@group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 2>;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
//@ run
//@ arg maps_0 = texture:2x2:rgba8unorm
//@ arg maps_1 = texture:2x2:rgba8unorm
//@ arg out = 0*4
@compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {
  out[i] = textureDimensions(maps[i]).x;  //@ fault index 2 is out of range: the array's length is 2
}
