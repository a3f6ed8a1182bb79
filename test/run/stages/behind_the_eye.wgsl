// A floor lies one unit below the eye, and reaches behind it. The lower four of eight rows look
// down by 1/8, 3/8, 5/8 and 7/8, so they meet it 8, 8/3, 8/5 and 8/7 away. The near plane is 1.5
// away, so it cuts off the last, and the depth is 1 - 1.5 / distance. The tolerances allow
// for SwiftShader, which snaps vertices to sixteenths of a pixel.
//@ draw corner shade
//@ arg ground = -20, -1,  20, -1,  0, 12
//@ arg frame:0 = texture:1x8:rg32float
//@ arg frame:depth = texture:1x8:1*8
//@ expect frame:0 = 0*8, 8, 0.125,  2.66667, 0.375,  1.6, 0.625,  0, 0 within rel=0.05
//@ expect frame:depth = 1*4, 0.8125, 0.4375, 0.0625, 1 within abs=0.02

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) distance: f32,
}

@vertex
fn corner(@location(0) ground: vec2f) -> Corner {
  return Corner(vec4(ground.x, -1, ground.y - 1.5, ground.y), ground.y);
}

@fragment
fn shade(in: Corner) -> @location(0) vec2f {
  return vec2(in.distance, in.position.w);
}
