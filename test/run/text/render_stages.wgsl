// The golden shows how MSL's vertex and fragment functions read. The files of ../stages run them.
//@ options --validate
//@ golden msl

enable clip_distances;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
  @location(1) @interpolate(flat) layer: i32,
}
struct VertexOutput {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
  @location(1) @interpolate(flat) layer: i32,
  @builtin(clip_distances) distances: array<f32, 2>,
}
struct Fragment {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

@group(0) @binding(0) var<uniform> transform: mat4x4f;
@group(1) @binding(0) var albedo: texture_2d_array<f32>;
@group(1) @binding(1) var shadows: texture_depth_2d;
@group(1) @binding(2) var bilinear: sampler;
@group(1) @binding(3) var nearer: sampler_comparison;

@vertex
fn project(@location(3) point: vec3f, @builtin(instance_index) instance: u32) -> VertexOutput {
  return VertexOutput(transform * vec4(point, 1), point.xy, i32(instance), array(point.x, point.y));
}

@fragment
fn shade(varyings: Varyings, @builtin(front_facing) front: bool) -> Fragment {
  let color = textureSample(albedo, bilinear, varyings.uv, varyings.layer, vec2(1, -1));
  let lit = textureSampleCompareLevel(shadows, nearer, varyings.uv, varyings.position.z);
  let greens = textureGather(1, albedo, bilinear, varyings.uv, 0);
  if !front { discard; }
  return Fragment(color * lit + greens, varyings.position.z);
}
