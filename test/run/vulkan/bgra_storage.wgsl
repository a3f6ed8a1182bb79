// Blue is stored first, though SPIR-V has no such format.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ run
//@ arg image = texture:1x1
//@ expect image = 0, 51, 255, 102

@group(0) @binding(0) var image: texture_storage_2d<bgra8unorm, write>;

@compute @workgroup_size(1)
fn main() {
  textureStore(image, vec2(0, 0), vec4(1, 0.2, 0, 0.4));
}
