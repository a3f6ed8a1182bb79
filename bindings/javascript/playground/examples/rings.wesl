// WESL adds conditions to WGSL. Swap true and false to change the pattern.
@if(true) fn distance_of(point: vec2f) -> f32 { return length(point); }
@if(false) fn distance_of(point: vec2f) -> f32 { return abs(point.x) + abs(point.y); }

@group(0) @binding(0) var<uniform> rings: f32;

// One triangle covers the whole picture.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1, index >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let phase = distance_of(pixel.xy / 128 - 1) * rings * 6.2832;
  return vec4f(0.5 + 0.5 * cos(phase + vec3f(0, 2, 4)), 1);
}
