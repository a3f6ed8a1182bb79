// The first triangle covers only the upper left pixel. The second covers all four, farther away.
//
//@ draw vs fs vertices=6
//@ arg position = -1, 0, 0.25,  0, 0, 0.25,  -0.5, 2, 0.25,
//@                -1, -1, 0.5,  3, -1, 0.5,  -1, 3, 0.5
//@ arg location:1 = 7*3, 9*3
//@ arg tint = 1, 0.2, 0, 1
//@ arg frame:0 = texture:2x2
//@ arg frame:2 = texture:2x2:r32uint
//@ arg frame:depth = texture:2x2:1, 1, 1, 0
//@ expect frame:0 = (255, 51, 0, 255)*3, 0*4
//@ expect frame:2 = 7, 9, 9, 0
//@ expect frame:depth = 0.25, 0.5, 0.5, 0 within abs=1e-6

@group(0) @binding(0) var<uniform> tint: vec4f;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) id: u32,
}

struct Outputs {
  @location(0) color: vec4f,
  @location(2) id: u32,
}

@vertex
fn vs(@location(0) position: vec3f, @location(1) id: u32) -> Varyings {
  return Varyings(vec4f(position, 1), id);
}

@fragment
fn fs(in: Varyings) -> Outputs {
  return Outputs(tint, in.id);
}
