enable wgpu_binding_array;
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ options --binding-array-size 0:0=2 --binding-array-size 0:2=2 --binding-array-size 0:4=2

@group(0) @binding(0) var maps: binding_array<texture_2d<f32>>;
@group(0) @binding(2) var samplers: binding_array<sampler>;
@group(0) @binding(4) var outs: binding_array<texture_storage_2d<r32float, write>>;

// Past the right edge, the first sampler clamps to the second texel and the other wraps to the first.
//@ run
//@ arg maps_0 = texture:2x1:r16float:1, 2
//@ arg maps_1 = texture:2x1:r16float:3, 4
//@ arg samplers_0 = sampler:clamp
//@ arg samplers_1 = sampler:repeat
//@ arg outs_0 = texture:2x1
//@ arg outs_1 = texture:2x1
//@ expect outs_0 = 2, 4
//@ expect outs_1 = 1, 3
@compute @workgroup_size(2, 2)
fn main(@builtin(local_invocation_id) id: vec3u) {
  let color = textureSampleLevel(maps[id.x], samplers[id.y], vec2(1.25, 0.5), 0);
  textureStore(outs[id.y], vec2(id.x, 0), color);
}
