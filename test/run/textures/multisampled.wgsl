// Every builtin for multisampled textures. The samples of a texel are listed side by side.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg colors = texture:2x3:r32float:samples=4:1..24
//@ arg signed = texture:1x1:rg8sint:samples=4:-1..-8:-1
//@ arg unsigned = texture:1x1:r16uint:samples=4:61..64
//@ arg depths = texture:2x1:samples=4:0.125..1:0.125
//@ arg loaded = zeros:1
//@ arg sizes = zeros:1
//@ expect loaded = 7, 20, -6, 62, 0.875
//@ expect sizes = 2, 3, 4,  2, 1, 4
//@ expect colors = 1..24
//@ expect depths = 0.125..1:0.125

@group(0) @binding(0) var colors: texture_multisampled_2d<f32>;
@group(0) @binding(1) var signed: texture_multisampled_2d<i32>;
@group(0) @binding(2) var unsigned: texture_multisampled_2d<u32>;
@group(0) @binding(3) var depths: texture_depth_multisampled_2d;
@group(1) @binding(0) var<storage, read_write> loaded: array<f32, 5>;
@group(1) @binding(1) var<storage, read_write> sizes: array<vec3u, 2>;

@compute @workgroup_size(1)
fn main() {
  loaded = array(textureLoad(colors, vec2i(1, 0), 2u).r,
                 textureLoad(colors, vec2u(0, 2), 3i).r,
                 f32(textureLoad(signed, vec2(0), 2).g),
                 f32(textureLoad(unsigned, vec2(0), 1).r),
                 textureLoad(depths, vec2(1, 0), 2));
  sizes = array(vec3(textureDimensions(colors), textureNumSamples(colors)),
                vec3(textureDimensions(depths), textureNumSamples(depths)));
}
