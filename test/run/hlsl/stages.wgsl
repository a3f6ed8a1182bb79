// The fragment stage takes locations 3 and 1, and uses only 3. Both must still be in its signature,
// and come first in the vertex stage's. With w = 2, the position's last lane must be 0.5.

//@ golden hlsl
//@ options --hlsl-fragment-inputs 1,3
//@ draw corner shade vertices=3 instances=2
//@ arg point = -2, -2,  6, -2,  -2, 6
//@ arg frame:0 = texture:1x1:rgba32float
//@ expect frame:0 = 0.5, 0.5, 0.5, 11

struct Corner {
  @location(3) @interpolate(flat) number: u32,
  @location(0) unlinked: vec3f,
  @builtin(position) position: vec4f,
  @location(1) @interpolate(linear, centroid) uv: vec2f,
}

@vertex
fn corner(@location(2) point: vec2f, @builtin(instance_index) instance: u32) -> Corner {
  return Corner(10 + instance, vec3(1), vec4(point, 0, 2), point);
}

@fragment
fn shade(
  @location(3) @interpolate(flat) number: u32,
  @builtin(position) position: vec4f,
  @location(1) @interpolate(linear, centroid) uv: vec2f,
) -> @location(0) vec4f {
  return vec4(position.xyw, f32(number));
}
