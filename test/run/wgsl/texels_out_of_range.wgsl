// A read outside a texture is clamped, the level first. A write outside it does nothing.
//@ skip webgpu WebGPU may handle an access out of range in other ways
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg source = texture:2x2:r32uint:levels=2:1, 2, 3, 4, 50
//@ arg sink = texture:2x1:r32uint:7, 8
//@ arg far = 1000
//@ arg out = 0*5
//@ expect out = 2, 3, 50, 50, 1
//@ expect sink = 7, 80

@group(0) @binding(0) var source: texture_2d<u32>;
@group(0) @binding(1) var sink: texture_storage_2d<r32uint, write>;
@group(0) @binding(2) var<uniform> far: i32;
@group(0) @binding(3) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(1)
fn main() {
  out[0] = textureLoad(source, vec2(far, 0), 0).x;
  out[1] = textureLoad(source, vec2(0, -far), 0).x;
  out[2] = textureLoad(source, vec2(1, 1), 1).x;
  out[3] = textureLoad(source, vec2(0, 0), far).x;
  out[4] = textureDimensions(source, far).x;
  textureStore(sink, vec2(1, 0), vec4(80));
  textureStore(sink, vec2(far, 0), vec4(90));
  textureStore(sink, vec2(-1, 0), vec4(90));
}
