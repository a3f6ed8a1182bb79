// The fragment stage that most tests here share. It gives the color of a primitive's first vertex.

@fragment
fn main(@location(0) @interpolate(flat) color: vec4f) -> @location(0) vec4f {
  return color;
}
