// Neighboring fragments sample different elements, and each still gets the right mip level.
enable wgpu_binding_array;
//@ skip opencl textures in WGSL do not reach OpenCL C

@group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 2>;
@group(0) @binding(2) var depths: binding_array<texture_depth_2d, 2>;
@group(0) @binding(4) var nearest: sampler;

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

// A pixel covers two texels each way, which selects level 1.
//@ draw cover color
//@ arg maps_0 = texture:4x4:r16float:levels=3:10*16, 11*4, 12
//@ arg maps_1 = texture:4x4:r16float:levels=3:20*16, 21*4, 22
//@ arg nearest = sampler:nearest
//@ arg frame:0 = texture:2x2:rg32float
//@ expect frame:0 = 11, 12,  21, 22,  21, 22,  11, 12
@fragment fn color(@builtin(position) at: vec4f) -> @location(0) vec2f {
  let map = maps[(u32(at.x) + u32(at.y)) % 2];
  return vec2(textureSample(map, nearest, at.xy / 2).x,
              textureSampleBias(map, nearest, at.xy / 2, 1).x);
}

//@ draw cover depth
//@ arg depths_0 = texture:4x4:depth16unorm:levels=2:0*16, 65535*4
//@ arg depths_1 = texture:4x4:depth16unorm:levels=2:65535*16, 0*4
//@ arg nearest = sampler:nearest
//@ arg frame:0 = texture:2x2:r32float
//@ expect frame:0 = 1, 0, 0, 1
@fragment fn depth(@builtin(position) at: vec4f) -> @location(0) f32 {
  return textureSample(depths[(u32(at.x) + u32(at.y)) % 2], nearest, at.xy / 2);
}
