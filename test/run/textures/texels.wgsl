// Loads, stores and queries, with signed and unsigned coordinates.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg line = texture:3:r32sint:-1, -2, -3
//@ arg layers = texture:2x4x3:r32sint:levels=2:1..24, 101..106
//@ arg cubes = texture:2x2x12:r32float
//@ arg volume = texture:1x2x2:r32sint:1..4
//@ arg pages = texture:1x1x2:rg32float
//@ arg out = 0*16
//@ expect out = -3, 14, 106, 3, 2, 4, 1, 2, 3, 2, 2, 2, 1, 2, 2, 2
//@ expect volume = 1, 2, 3, 23
//@ expect pages = 0, 0, 0.5, -2

@group(0) @binding(0) var line: texture_1d<i32>;
@group(0) @binding(1) var layers: texture_2d_array<i32>;
@group(0) @binding(2) var cubes: texture_cube_array<f32>;
@group(0) @binding(3) var volume: texture_storage_3d<r32sint, read_write>;
@group(0) @binding(4) var pages: texture_storage_2d_array<rg32float, write>;
@group(0) @binding(5) var<storage, read_write> out: array<vec4i, 4>;

@compute @workgroup_size(1)
fn main() {
  out[0] = vec4(textureLoad(line, 2u, 0).r, textureLoad(layers, vec2(1, 2), 1u, 0).r,
                textureLoad(layers, vec2u(0, 1), 2i, 1u).r, i32(textureDimensions(line)));
  out[1] = vec4i(vec4(textureDimensions(layers), textureDimensions(layers, 1)));
  out[2] = vec4i(vec4(textureNumLayers(layers), textureNumLevels(layers), textureNumLayers(cubes),
                      textureDimensions(cubes).y));
  out[3] = vec4i(vec4(textureDimensions(volume), textureNumLayers(pages)));

  let sum = 10 * textureLoad(volume, vec3(0, 1, 0)) + textureLoad(volume, vec3u(0, 0, 1));
  textureStore(volume, vec3(0, 1, 1), sum);
  textureStore(pages, vec2(0), 1, vec4(0.5, -2, 0, 0));
}
