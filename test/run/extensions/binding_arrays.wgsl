requires sized_binding_array;
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ variant indexed
//@ variant switched --features -descriptor_indexing

@group(0) @binding(0) var maps: binding_array<texture_2d<u32>, 3>;
@group(0) @binding(4) var<storage> indices: array<i32>;
@group(0) @binding(5) var<storage, read_write> out: array<vec4u>;
override chosen = 1;

fn first(t: texture_2d<u32>) -> u32 { return textureLoad(t, vec2(0), 0).x; }
fn tenfold(t: texture_2d<u32>) -> u32 { return 10 * first(t); }
fn width(all: binding_array<texture_2d<u32>, 3>, i: i32) -> u32 {
  return textureDimensions(all[i]).x;
}

// Each invocation takes another element. An index that is out of range takes the last.
//@ run main
//@ arg maps_0 = texture:1x1:r32uint:5
//@ arg maps_1 = texture:2x1:r32uint:6, 0
//@ arg maps_2 = texture:3x1:r32uint:7, 0, 0
//@ arg indices = 1, 0, 2, 3, -1
//@ arg out = zeros:5
//@ expect out = 6, 60, 2, 56,  5, 50, 1, 56,  7, 70, 3, 56,  7, 70, 3, 56,  7, 70, 3, 56
@compute @workgroup_size(5)
fn main(@builtin(local_invocation_index) id: u32) {
  var i = indices[id];
  let map = maps[i];
  let across = width(maps, i);
  i = 0;  // The `let` keeps the element that it was given.
  out[id] = vec4(textureLoad(map, vec2(0), 0).x, tenfold(map), across,
                 tenfold(maps[0]) + first(maps[chosen]));
}

// The elements that the code does not reach are bound too.
//@ run one
//@ arg maps_0 = texture:1x1:r32uint:5
//@ arg maps_1 = texture:1x1:r32uint:6
//@ arg maps_2 = texture:1x1:r32uint:7
//@ arg out = zeros:1
//@ expect out = 6*4
@compute @workgroup_size(1)
fn one() { out[0] = vec4(first(maps[1])); }
