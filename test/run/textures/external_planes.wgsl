// External textures in planes, read directly and through a function.
//@ requires images
//@ skip opencl textures in WGSL do not reach OpenCL C
//@ options --external-texture 0:0=1:0,2:0 --external-texture 0:1=1:1,2:1
//@ options --external-texture 0:2=1:2,2:2
//@ run
//@ arg filtering = sampler:linear,repeat
//@ arg size = 0, 0
//
// The right half of the planes is visible, and is turned a quarter clockwise. Filtering must not
// bring in the left half.
//@ arg turned = texture:4x4:r32float:1..16
//@ arg turned.second_plane = texture:2x2:rg32float:10, 11, 20, 21, 30, 31, 40, 41
//@ arg turned.parameters = 2, 0,  4, 2,  0, 0.5, 0.5,  -1, 0, 1,
//@                         1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0.5,  0*23
//@ arg geometry = zeros:1
//@ expect size = 4, 2
//@ expect geometry = 15, 40, 41.5, 1,  (4, 20, 21.5, 1)*2,
//@                   9, 30, 31.5, 1,  15.5, 40, 41.5, 1 within abs=1e-3
//
// Two red texels and a blue one, in BT.709's limited range. The chroma of an odd width is rounded up.
//@ arg video = texture:3x1:r8unorm:63, 63, 32
//@ arg video.second_plane = texture:2x1:rg8unorm:102, 240, 240, 118
//@ arg video.parameters = 2, 0,  3, 1,  1, 0, 0,  0, 1, 0,
//@                        1.164384, 0, 1.792741, -0.972945,
//@                        1.164384, -0.213249, -0.532909, 0.301483,
//@                        1.164384, 2.112402, 0, -1.133402,  0*23
//@ arg decoded = zeros:1
//@ expect decoded = 1, 0, 0, 1,  0, 0, 1, 1 within abs=0.005
//
// One plane of sRGB becomes linear, is mixed, and leaves as 2 sqrt(x) + 1/8.
//@ arg picture = texture:1x1:rgba32float:0.5, 0.02, -0.5, 0.25
//@ arg picture.second_plane = texture:1x1
//@ arg picture.parameters = 1, 1,  1, 1,  1, 0, 0,  0, 1, 0,  0*12,  1, 0, 0,  0.5, 1, 0,  0, 0, 2,
//@                          2.4, 0.947867, 0.052133, 0.077399, 0.04045, 0, 0,
//@                          0.5, 4, 0, 0, 0, 0.125, 0
//@ arg converted = zeros:1
//@ expect converted = (1.050292, 0.783996, -1.433560, 0.25)*2 within abs=1e-4

@group(0) @binding(0) var turned: texture_external;
@group(0) @binding(1) var video: texture_external;
@group(0) @binding(2) var picture: texture_external;
@group(0) @binding(3) var filtering: sampler;
@group(3) @binding(0) var<storage, read_write> size: vec2u;
@group(3) @binding(1) var<storage, read_write> geometry: array<vec4f, 5>;
@group(3) @binding(2) var<storage, read_write> decoded: array<vec4f, 2>;
@group(3) @binding(3) var<storage, read_write> converted: array<vec4f, 2>;

fn texel(frame: texture_external, x: i32) -> vec4f {
  let same = frame;
  return textureLoad(same, vec2(x, 0));
}

fn pair(left: texture_external, x: i32, right: texture_external) -> array<vec4f, 2> {
  return array(texel(left, x), textureSampleBaseClampToEdge(right, filtering, vec2(1)));
}

@compute @workgroup_size(1)
fn main() {
  size = textureDimensions(turned);
  geometry = array(texel(turned, 0),
                   textureLoad(turned, vec2u(3, 1)),
                   textureLoad(turned, size * 3),
                   textureSampleBaseClampToEdge(turned, filtering, vec2(0.5, 0)),
                   textureSampleBaseClampToEdge(turned, filtering, vec2(-1, 0.5)));
  let first = pair(video, 1, picture);
  let second = pair(picture, 0, video);
  decoded = array(first[0], second[1]);
  converted = array(first[1], second[0]);
}
