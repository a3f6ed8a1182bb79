// textureDimensions, textureNumLayers and textureNumLevels for every type that is not multisampled.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg line = texture:5
//@ arg flat = texture:6x3:levels=3
//@ arg layers = texture:4x7x3:levels=2
//@ arg volume = texture:2x5x9:levels=4
//@ arg cube = texture:4x4x6:levels=3
//@ arg cubes = texture:6x6x12:levels=2
//@ arg depth = texture:9x2:levels=4
//@ arg depth_layers = texture:3x8x5:levels=3
//@ arg depth_cube = texture:2x2x6:levels=2
//@ arg depth_cubes = texture:5x5x18:levels=3
//@ arg stored_line = texture:7
//@ arg stored = texture:3x2
//@ arg stored_layers = texture:2x6x4
//@ arg stored_volume = texture:4x3x2
//@ arg widths = zeros:1
//@ arg areas = zeros:1
//@ arg volumes = zeros:1
//@ arg layer_counts = zeros:1
//@ arg level_counts = zeros:1
//@ expect widths = 5, 5, 7
//@ expect areas = 6, 3, 1, 1,  4, 7, 2, 3,  4, 4, 2, 2,  6, 6, 3, 3,
//@                9, 2, 2, 1,  3, 8, 1, 4,  2, 2, 1, 1,  5, 5, 2, 2,  3, 2, 2, 6
//@ expect volumes = 2, 5, 9,  1, 2, 4,  4, 3, 2
//@ expect layer_counts = 3, 2, 5, 3, 4
//@ expect level_counts = 1, 3, 2, 4, 3, 2, 4, 3, 2, 3

@group(0) @binding(0) var flat: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var volume: texture_3d<f32>;
@group(0) @binding(3) var cube: texture_cube<f32>;
@group(0) @binding(4) var cubes: texture_cube_array<f32>;
@group(0) @binding(5) var line: texture_1d<u32>;
@group(1) @binding(0) var depth: texture_depth_2d;
@group(1) @binding(1) var depth_layers: texture_depth_2d_array;
@group(1) @binding(2) var depth_cube: texture_depth_cube;
@group(1) @binding(3) var depth_cubes: texture_depth_cube_array;
@group(2) @binding(0) var stored_line: texture_storage_1d<r32uint, read>;
@group(2) @binding(1) var stored: texture_storage_2d<rgba8unorm, write>;
@group(2) @binding(2) var stored_layers: texture_storage_2d_array<r32float, read_write>;
@group(2) @binding(3) var stored_volume: texture_storage_3d<rgba16sint, write>;
@group(3) @binding(0) var<storage, read_write> widths: vec3u;
@group(3) @binding(1) var<storage, read_write> areas: array<vec2u, 18>;
@group(3) @binding(2) var<storage, read_write> volumes: array<vec3u, 3>;
@group(3) @binding(3) var<storage, read_write> layer_counts: array<u32, 5>;
@group(3) @binding(4) var<storage, read_write> level_counts: array<u32, 10>;

@compute @workgroup_size(1)
fn main() {
  widths = vec3(textureDimensions(line), textureDimensions(line, 0), textureDimensions(stored_line));
  areas = array(textureDimensions(flat), textureDimensions(flat, 2u),
                textureDimensions(layers), textureDimensions(layers, 1i),
                textureDimensions(cube), textureDimensions(cube, 1u),
                textureDimensions(cubes), textureDimensions(cubes, 1i),
                textureDimensions(depth), textureDimensions(depth, 2i),
                textureDimensions(depth_layers), textureDimensions(depth_layers, 1u),
                textureDimensions(depth_cube), textureDimensions(depth_cube, 1i),
                textureDimensions(depth_cubes), textureDimensions(depth_cubes, 1u),
                textureDimensions(stored), textureDimensions(stored_layers));
  volumes = array(textureDimensions(volume), textureDimensions(volume, 1),
                  textureDimensions(stored_volume));
  layer_counts = array(textureNumLayers(layers), textureNumLayers(cubes),
                       textureNumLayers(depth_layers), textureNumLayers(depth_cubes),
                       textureNumLayers(stored_layers));
  level_counts = array(textureNumLevels(line), textureNumLevels(flat), textureNumLevels(layers),
                       textureNumLevels(volume), textureNumLevels(cube), textureNumLevels(cubes),
                       textureNumLevels(depth), textureNumLevels(depth_layers),
                       textureNumLevels(depth_cube), textureNumLevels(depth_cubes));
}
