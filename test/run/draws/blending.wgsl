// The source is (0.5, 0.25, 1, 0.75), and the frame holds (0.25, 1, 0.5, 0.5).

//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=src-alpha,one-minus-src-alpha alpha=one,one
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = -1, -1,  3, -1,  -1, 3
//@ arg tint = 0.5, 0.25, 1, 0.75
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0.4375, 0.4375, 0.875, 1.25

//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=src,one-minus-dst,subtract alpha=zero,dst
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = previous
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0.0625, 0.0625, 0.75, 0.25

//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=dst,one-minus-src,reverse-subtract alpha=one,one,min
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = previous
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0, 0.5, -0.5, 0.5

//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=one,one,max alpha=src-alpha-saturated,zero
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = previous
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0.5, 1, 1, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=src-alpha-saturated,dst-alpha alpha=one-minus-dst-alpha,src,subtract
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = previous
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0.375, 0.625, 0.75, 0

//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=constant,one-minus-constant alpha=constant,zero constant=0.125,0.5,0.75,0.25
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = previous
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0.28125, 0.625, 0.875, 0.1875

// Each frame has its own state.
//@ draw place.wgsl:main twice
//@ blend frame:0 write=ga
//@ blend frame:1 color=one,one write=rb
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = previous
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ arg frame:1 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0.25, 0.25, 0.5, 0.75
//@ expect frame:1 = 0.75, 1, 1.5, 0.5

// An equation replaces the default one for two sources.
//@ draw place.wgsl:main two_sources
//@ blend color=one-minus-src1,src1-alpha alpha=src1,one-minus-src1-alpha
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = previous
//@ arg frame:0 = texture:1x1:rgba16float:0.25, 1, 0.5, 0.5
//@ expect frame:0 = 0.0625, 0.375, 0.875, 0.5625

// sRGB blends in linear light, where 188 is about a half. Blue comes first in this format.
//@ draw place.wgsl:main paint.wgsl:main
//@ blend color=one,one
//@ attributes mesh = position:float32x2
//@ attributes tint = 0, color
//@ arg mesh = previous
//@ arg tint = 0.5, 0, 0.5, 0.2
//@ arg frame:0 = texture:1x1:bgra8unorm-srgb:0, 188, 188, 0
//@ expect frame:0 = 188, 188, 255, 51 within abs=1

enable dual_source_blending;

struct Frames {
  @location(0) first: vec4f,
  @location(1) second: vec4f,
}

@fragment
fn twice(@location(0) @interpolate(flat) color: vec4f) -> Frames {
  return Frames(color, color);
}

struct Sources {
  @location(0) @blend_src(0) color: vec4f,
  @location(0) @blend_src(1) weights: vec4f,
}

@fragment
fn two_sources(@location(0) @interpolate(flat) color: vec4f) -> Sources {
  return Sources(color, vec4(1, 0.5, 0.25, 0.25));
}
