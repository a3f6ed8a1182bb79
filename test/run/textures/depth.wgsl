// Depth textures give a scalar, and comparisons give 0 or 1.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg depth = texture:2x2:0.125, 0.25, 0.5, 0.75
//@ arg layers = texture:1x1x2:0.25, 0.75
//@ arg nearest = sampler:nearest
//@ arg less = sampler:less
//@ arg out = 0*12
//@ expect out = 0.25, 0.5, 1, 0, 0.5, 0.75, 0.25, 0.125, 1, 1, 0, 0
//@ arg by_layer = 0*4
//@ expect by_layer = 0.75, 0.75, 0, 1

@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var layers: texture_depth_2d_array;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var less: sampler_comparison;
@group(0) @binding(4) var<storage, read_write> out: array<vec4f, 3>;
@group(0) @binding(5) var<storage, read_write> by_layer: vec4f;

@compute @workgroup_size(1)
fn main() {
  let corner = vec2f(0.25);
  out[0] = vec4(textureLoad(depth, vec2(1, 0), 0),
                textureSampleLevel(depth, nearest, vec2(0.25, 0.75), 0),
                textureSampleCompareLevel(depth, less, corner, 0.4, vec2(0, 1)),
                textureSampleCompareLevel(depth, less, corner, 0.4));
  out[1] = textureGather(depth, nearest, vec2(0.5));
  out[2] = textureGatherCompare(depth, less, vec2(0.5), 0.4);
  by_layer = vec4(textureLoad(layers, vec2(0u), 1i, 0),
                  textureSampleLevel(layers, nearest, corner, 1, 0u),
                  textureSampleCompareLevel(layers, less, corner, 0, 0.5),
                  textureSampleCompareLevel(layers, less, corner, 1, 0.5));
}
