// A stage that runs for each sample still sees the position of the pixel's centre. Across the frame
// of 2 by 2 pixels, depth is 0.125 + x / 16 + y / 32, and 1 / w is 1 - x / 8. A sample's depth is at
// least 0.019 from the centre's, and the tolerance allows for SwiftShader, whose depth is 0.004 out.

//@ skip webgpu wgpu 27 gives the sample's position
//@ draw vs by_index
//@ arg frame:0 = texture:2x2:rgba16float:samples=4
//@ expect frame:0 = (0.5, 0.5, 0.171875, 0.9375)*4, (1.5, 0.5, 0.234375, 0.8125)*4,
//@     (0.5, 1.5, 0.203125, 0.9375)*4, (1.5, 1.5, 0.265625, 0.8125)*4 within abs=0.005

//@ draw vs by_interpolation
//@ arg frame:0 = texture:2x2:rgba16float:samples=4
//@ expect frame:0 = (0.5, 0.5, 0.171875, 0.9375)*4, (1.5, 0.5, 0.234375, 0.8125)*4,
//@     (0.5, 1.5, 0.203125, 0.9375)*4, (1.5, 1.5, 0.265625, 0.8125)*4 within abs=0.005

struct Corner {
  @builtin(position) at: vec4f,
  @location(0) @interpolate(perspective, sample) one: f32,
}

@vertex
fn vs(@builtin(vertex_index) index: u32) -> Corner {
  let pixel = array(vec2f(0, 0), vec2f(4, 0), vec2f(0, 4))[index];
  let depth = 0.125 + pixel.x / 16 + pixel.y / 32;
  return Corner(vec4f(pixel.x - 1, 1 - pixel.y, depth, 1) / (1 - pixel.x / 8), 1);
}

@fragment
fn by_index(@builtin(position) at: vec4f, @builtin(sample_index) n: u32) -> @location(0) vec4f {
  return select(vec4f(), at, n < 4);
}

@fragment
fn by_interpolation(in: Corner) -> @location(0) vec4f {
  return select(vec4f(), in.at, in.one > 0);
}
