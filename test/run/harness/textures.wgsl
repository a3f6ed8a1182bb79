// Textures and samplers as arguments.

//@ requires images
//@ skip opencl WGSL textures are not translated to OpenCL C

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@group(0) @binding(2) var image: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(3) var layers: texture_2d_array<u32>;
@group(0) @binding(4) var<storage, read_write> out: array<f32>;

//@ run paint workgroups=2
//@ arg image = texture:2x1
//@ expect image = 0, 51, 0, 255,  255, 51, 0, 255
@compute @workgroup_size(1)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  textureStore(image, id.xy, vec4f(f32(id.x), 0.2, 0, 1));
}

// Halfway between the two texels; then at the centre of the first, one period on.
//@ run sample
//@ arg source = previous:image
//@ arg filtering = sampler:linear,repeat
//@ arg out = zeros:2
//@ expect out = 0.5, 0 within abs=0.01
@compute @workgroup_size(1)
fn sample() {
  out[0] = textureSampleLevel(source, filtering, vec2f(0.5, 0.5), 0).r;
  out[1] = textureSampleLevel(source, filtering, vec2f(1.25, 0.5), 0).r;
}

// Layer 2 starts at 8, and its row 1 at 10.
//@ run load
//@ arg layers = texture:2x2x3:r32uint:0..11
//@ arg out = zeros:1
//@ expect out = 10
@compute @workgroup_size(1)
fn load() {
  out[0] = f32(textureLoad(layers, vec2(0, 1), 2, 0).r);
}
