// The fixed mask keeps the first and third samples.
//@ options --sample-mask 0x5

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0.5, 1);
}

//@ draw corner plain
//@ arg frame:0 = texture:1x1:r32float:samples=4:1..4
//@ expect frame:0 = 7, 2, 7, 4
//
//@ draw corner plain
//@ options --sample-mask 0
//@ arg frame:0 = texture:1x1:r32float:1
//@ expect frame:0 = 1
@fragment
fn plain() -> @location(0) f32 {
  return 7;
}

// A stage that has no outputs still masks its depth.
//@ draw corner silent
//@ arg frame:depth = texture:1x1:samples=4:1*4
//@ expect frame:depth = 0.5, 1, 0.5, 1
@fragment
fn silent() {}

struct Masked {
  @location(0) color: f32,
  @builtin(sample_mask) mask: u32,
}

// A sample must be in the shader's own mask too, whichever `return` gives that.
//@ draw corner masked
//@ arg frame:0 = texture:2x1:r32float:samples=4:1..8
//@ expect frame:0 = 10, 2, 3, 4,  5, 6, 20, 8
@fragment
fn masked(@builtin(position) position: vec4f) -> Masked {
  if position.x < 1 {
    return Masked(10, 0x3);
  }
  return Masked(20, 0xe);
}
