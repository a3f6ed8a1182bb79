// Every overload of textureGather for textures of colors. It starts at the lower left, and goes
// counterclockwise.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg flat = texture:2x2:rgba8uint:1..16
//@ arg layers = texture:2x2x2:rg8sint:-1..-16:-1
//@ arg cube = texture:2x2x6:r32float:1..24
//@ arg cubes = texture:2x2x12:rg32float:1..96
//@ arg nearest = sampler:nearest
//@ arg unsigned = zeros:1
//@ arg signed = zeros:1
//@ arg floats = zeros:1
//@ expect unsigned = 9, 13, 5, 1,  11, 15, 7, 3,  16, 16, 8, 8
//@ expect signed = -14, -16, -12, -10,  -1, -3, -3, -1
//@ expect floats = 19, 20, 18, 17,  86, 88, 84, 82

@group(0) @binding(0) var flat: texture_2d<u32>;
@group(0) @binding(1) var layers: texture_2d_array<i32>;
@group(0) @binding(2) var cube: texture_cube<f32>;
@group(0) @binding(3) var cubes: texture_cube_array<f32>;
@group(0) @binding(4) var nearest: sampler;
@group(1) @binding(0) var<storage, read_write> unsigned: array<vec4u, 3>;
@group(1) @binding(1) var<storage, read_write> signed: array<vec4i, 2>;
@group(1) @binding(2) var<storage, read_write> floats: array<vec4f, 2>;

@compute @workgroup_size(1)
fn main() {
  let middle = vec2f(0.5);
  unsigned = array(textureGather(0, flat, nearest, middle),
                   textureGather(2u, flat, nearest, middle),
                   textureGather(3, flat, nearest, middle, vec2(1, 0)));
  signed = array(textureGather(1, layers, nearest, middle, 1u),
                 textureGather(0, layers, nearest, middle, 0i, vec2(0, -1)));
  floats = array(textureGather(0, cube, nearest, vec3(0, 0, 1)),
                 textureGather(1, cubes, nearest, vec3(0, 0, 1), 1));
}
