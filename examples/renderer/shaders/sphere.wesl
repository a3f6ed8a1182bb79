// Draws one sphere, as a square whose corners are discarded. LIT and CHECKERED choose the variant.
import package::surface::{albedo, light::shade};
public import package::surface::{pattern, pattern_sampler, light::light};

struct Sphere {
  center: vec2f,
  radius: f32,
  color: vec3f,
}
var<immediate> sphere: Sphere;

// It is kept as a specialization constant, so changing it needs no compile.
override exposure = 1.0;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f,  // From the center, in radii.
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Varyings {
  let offset = vec2f(vec2u(corner & 1, corner >> 1)) * 2 - 1;
  return Varyings(vec4f(sphere.center + offset * sphere.radius, 0, 1), offset);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let depth_squared = 1 - dot(in.offset, in.offset);
  var color = albedo(sphere.color, in.offset);
  if depth_squared < 0 { discard; }
  @if(LIT) color *= shade(vec3f(in.offset, sqrt(max(depth_squared, 0))));
  return vec4f(color * exposure, 1);
}
