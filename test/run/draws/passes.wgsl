// The results of one launch feed the next ones.

// A compute launch writes a vertex buffer, in which a vertex takes 32 bytes.
//@ run build
//@ arg corners = zeros:3
//
//@ draw place.wgsl:main paint.wgsl:main
//@ stencil pass=replace reference=9
//@ attributes mesh = 32, position:float32x3:16, color:float32:0
//@ arg mesh = previous:corners
//@ arg frame:0 = texture:2x2:r32float
//@ arg frame:depth = texture:2x2:depth24plus-stencil8:fill:1, 0
//@ expect frame:0 = 3*4
//@ keep first = frame:0

//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=one,one
//@ attributes mesh = 32, position:float32x3:16, color:float32:0
//@ arg mesh = previous
//@ arg frame:0 = texture:1x1:r16float:4
//@ expect frame:0 = 7

//@ draw place.wgsl:main paint.wgsl:main scissor=1,1,1,1
//@ attributes mesh = 32, position:float32x3:16, color:float32:20
//@ arg mesh = previous
//@ arg frame:0 = previous:first
//@ keep second = frame:0

//@ draw place.wgsl:main paint.wgsl:main
//@ attributes mesh = 32, position:float32x3:16, color:float32:24
//@ arg mesh = previous
//@ arg frame:0 = texture:1x1:r32float
//@ keep small = frame:0

// Frames become the layers of one texture, and the levels of another. A shader's type chooses
// between a frame's depths and its stencils.
//@ run gather
//@ arg layers = texture:2x2x2:r32float:previous:first, second
//@ arg levels = texture:2x2:r32float:levels=2:previous:second, small
//@ arg depths = previous:frame:depth
//@ arg stencils = previous:frame:depth
//@ arg shared_exponent = texture:1x1:rgb9e5ufloat:0x84010100
//@ arg seen = zeros:9
//@ expect seen = 3, -1, 3, 0.25, 0.25, 9,  1, 0.5, 1

struct Corner {
  number: f32,
  position: vec3f,
}

@group(0) @binding(0) var<storage, read_write> corners: array<Corner>;

@compute @workgroup_size(3)
fn build(@builtin(local_invocation_index) i: u32) {
  corners[i] = Corner(3, vec3(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0.25));
}

@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var levels: texture_2d<f32>;
@group(0) @binding(3) var depths: texture_depth_2d;
@group(0) @binding(4) var stencils: texture_2d<u32>;
@group(0) @binding(5) var shared_exponent: texture_2d<f32>;
@group(0) @binding(6) var<storage, read_write> seen: array<f32>;

@compute @workgroup_size(1)
fn gather() {
  seen[0] = textureLoad(layers, vec2(1), 0, 0).r;
  seen[1] = textureLoad(layers, vec2(1), 1, 0).r;
  seen[2] = textureLoad(levels, vec2(0), 0).r;
  seen[3] = textureLoad(levels, vec2(0), 1).r;
  seen[4] = textureLoad(depths, vec2(1), 0);
  seen[5] = f32(textureLoad(stencils, vec2(1), 0).r);
  // The mantissas are 256, 128 and 256, and the exponent of 16 scales them by 2^-8.
  let color = textureLoad(shared_exponent, vec2(0), 0);
  seen[6] = color.r;
  seen[7] = color.g;
  seen[8] = color.b;
}
