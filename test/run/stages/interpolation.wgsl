// One triangle covers a row of two pixels, and its second corner is three times as far away. At
// the pixels' centers that corner weighs 1/8 and 3/8 on screen, and so 1/22 and 1/6 in perspective.
//@ draw corner shade vertices=3
//@ arg position = -1, -1, 0, 1,  9, -3, 0, 3,  -1, 3, 0, 1
//@ arg weight = 0, 1, 0
//@ arg frame:0 = texture:2x1:rgba32float
//@ arg frame:1 = texture:2x1:rgba32sint
//@ expect frame:0 = 0.0454545, 0.125, 0.5, 0.5,  0.1666667, 0.375, 1.5, 0.5 within abs=1e-4
//@ expect frame:1 = (-7, 1, 0, 0)*2

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) in_perspective: f32,
  @location(1) @interpolate(linear) on_screen: f32,
  @location(2) @interpolate(flat) first: i32,
}

struct Pixel {
  @location(0) weights: vec4f,
  @location(1) facts: vec4i,
}

@vertex
fn corner(@location(0) position: vec4f, @location(1) weight: f32,
          @builtin(vertex_index) index: u32) -> Corner {
  return Corner(position, weight, weight, i32(index) - 7);
}

@fragment
fn shade(in: Corner, @builtin(front_facing) front: bool) -> Pixel {
  return Pixel(vec4(in.in_perspective, in.on_screen, in.position.xy), vec4(in.first, i32(front), 0, 0));
}
