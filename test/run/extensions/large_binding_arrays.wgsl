// These are too large for a switch, and for Metal's slots. An element that is not given repeats the first.
enable wgpu_binding_array;
//@ requires descriptor_indexing
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ options --binding-array-size 0:0=300 --binding-array-size 0:1=20

@group(0) @binding(0) var maps: binding_array<texture_2d<f32>>;
@group(0) @binding(1) var samplers: binding_array<sampler>;
@group(0) @binding(2) var<storage> indices: array<i32>;
@group(0) @binding(3) var<storage, read_write> out: array<f32>;

fn shade(map: texture_2d<f32>, i: i32) -> f32 {
  return textureSampleLevel(map, samplers[i], vec2(1.25, 0.5), 0).x;
}

// Past the right edge, only the last sampler wraps to the first texel. An index that is out of range
// takes the last element.
//@ run
//@ arg maps_0 = texture:2x1:r16float:1, 2
//@ arg maps_7 = texture:2x1:r16float:3, 4
//@ arg maps_280 = texture:2x1:r16float:5, 6
//@ arg maps_299 = texture:2x1:r16float:7, 8
//@ arg samplers_0 = sampler:clamp
//@ arg samplers_19 = sampler:repeat
//@ arg indices = 0, 7, 19, 280, 299, 300, -1
//@ arg out = zeros:7
//@ expect out = 2, 4, 1, 5, 7, 7, 7
@compute @workgroup_size(7)
fn main(@builtin(local_invocation_index) id: u32) {
  out[id] = shade(maps[indices[id]], indices[id]);
}
