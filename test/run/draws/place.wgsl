// The vertex stage that most tests here share. The lanes that a buffer lacks come from (0, 0, 0, 1).

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) color: vec4f,
}

@vertex
fn main(@location(0) position: vec4f, @location(1) color: vec4f) -> Corner {
  return Corner(position, color);
}
