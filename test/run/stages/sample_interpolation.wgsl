// One pixel's samples lie 3/8, 7/8, 1/8 and 5/8 of the way across it. The corner that is two pixels
// to the right is three times as far away. So where it weighs t = x / 2 on screen, it weighs
// t / (3 - 2 t) in perspective. A device chooses its own centroid, but that rule holds there too.
// Older lavapipe and SwiftShader divide by the center's w, which puts the second sample far out.
//@ draw corner shade
//@ arg position = -1, 5, 0, 1,  -1, -5, 0, 1,  9, 0, 0, 3
//@ arg frame:0 = texture:1x1:rgba16float:samples=4
//@ expect frame:0 = 0.1875, 0.07143, 0, 0,  0.4375, _, 0, 0,
//@                  0.0625, 0.02174, 0, 0,  0.3125, 0.13158, 0, 0 within abs=0.01

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(linear, sample) linear_sample: f32,
  @location(1) @interpolate(perspective, sample) perspective_sample: f32,
  @location(2) @interpolate(linear, centroid) linear_centroid: f32,
  @location(3) @interpolate(perspective, centroid) perspective_centroid: f32,
}

@vertex
fn corner(@location(0) position: vec4f, @builtin(vertex_index) index: u32) -> Corner {
  let weight = f32(index == 2);
  return Corner(position, weight, weight, weight, weight);
}

@fragment
fn shade(in: Corner) -> @location(0) vec4f {
  let t = in.linear_centroid;
  return vec4(in.linear_sample, in.perspective_sample, in.perspective_centroid - t / (3 - 2 * t), 0);
}
