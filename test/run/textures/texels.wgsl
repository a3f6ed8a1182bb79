// Every overload of textureLoad and textureStore for colors, with signed and unsigned coordinates.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg line = texture:3:r32sint:-1, -2, -3
//@ arg flat = texture:4x2:r8uint:levels=2:1..8, 51, 52
//@ arg layers = texture:2x4x3:r32sint:levels=2:1..24, 101..106
//@ arg volume = texture:2x2x4:r32float:levels=2:1..16, 61, 62
//@ arg stored_line = texture:3:1, 2, 3
//@ arg stored = texture:2x2:1..4
//@ arg stored_layers = texture:2x1x2:1..4
//@ arg stored_volume = texture:1x2x2:1..4
//@ arg only_read = texture:1x1:127, -127, 0, -128
//@ arg only_written = texture:1x1x2
//@ arg out = zeros:1
//@ expect out = -3, 7, 52, 14, 106, 10, 62,  1, -1, 0, -1
//@ expect stored_line = 1, 2, 21
//@ expect stored = 1, 2, 3, 32
//@ expect stored_layers = 1, 2, 3, 23
//@ expect stored_volume = 1, 2, 3, 23
//@ expect only_written = 0*4, 0.5, -2, 3, 4

@group(0) @binding(0) var line: texture_1d<i32>;
@group(0) @binding(1) var flat: texture_2d<u32>;
@group(0) @binding(2) var layers: texture_2d_array<i32>;
@group(0) @binding(3) var volume: texture_3d<f32>;
@group(1) @binding(0) var stored_line: texture_storage_1d<r32uint, read_write>;
@group(1) @binding(1) var stored: texture_storage_2d<r32float, read_write>;
@group(1) @binding(2) var stored_layers: texture_storage_2d_array<r32uint, read_write>;
@group(1) @binding(3) var stored_volume: texture_storage_3d<r32sint, read_write>;
@group(1) @binding(4) var only_read: texture_storage_2d<rgba8snorm, read>;
@group(1) @binding(5) var only_written: texture_storage_2d_array<rgba16float, write>;
@group(2) @binding(0) var<storage, read_write> out: Loaded;

struct Loaded {
  sampled: array<i32, 7>,
  stored: vec4f,
}

@compute @workgroup_size(1)
fn main() {
  out.sampled = array(textureLoad(line, 2u, 0).r,
                      i32(textureLoad(flat, vec2i(2, 1), 0u).r),
                      i32(textureLoad(flat, vec2u(1, 0), 1i).r),
                      textureLoad(layers, vec2i(1, 2), 1u, 0i).r,
                      textureLoad(layers, vec2u(0, 1), 2i, 1u).r,
                      i32(textureLoad(volume, vec3i(1, 0, 2), 0).r),
                      i32(textureLoad(volume, vec3u(0, 0, 1), 1).r));
  out.stored = textureLoad(only_read, vec2(0));

  // The last texel of each gets two others as its digits.
  textureStore(stored_line, 2u, 10 * textureLoad(stored_line, 1i) + textureLoad(stored_line, 0u));
  textureStore(stored, vec2i(1),
               10 * textureLoad(stored, vec2u(0, 1)) + textureLoad(stored, vec2i(1, 0)));
  textureStore(stored_layers, vec2u(1, 0), 1i,
               10 * textureLoad(stored_layers, vec2i(1, 0), 0u) +
                   textureLoad(stored_layers, vec2u(), 1i));
  textureStore(stored_volume, vec3i(0, 1, 1),
               10 * textureLoad(stored_volume, vec3i(0, 1, 0)) +
                   textureLoad(stored_volume, vec3u(0, 0, 1)));
  textureStore(only_written, vec2i(), 1u, vec4(0.5, -2, 3, 4));
}
