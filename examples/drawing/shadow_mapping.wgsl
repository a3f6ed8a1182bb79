// A roof floats over a floor and casts a shadow on it. The first draw records the depths that the
// light sees. The second looks up each point there, to learn whether something hides it.
//
//@ draw from_light cull=back
//@ depth slope-bias=2
//@ attributes mesh = position, 1:unorm8x4
//@ arg mesh = -0.9, -0.9, 0, 200, 200, 200, 255,      0.9, -0.9, 0, 200, 200, 200, 255,
//@            -0.9, 0.9, 0, 200, 200, 200, 255,       0.9, 0.9, 0, 200, 200, 200, 255,
//@            -0.25, -0.25, 0.5, 240, 100, 40, 255,   0.25, -0.25, 0.5, 240, 100, 40, 255,
//@            -0.25, 0.25, 0.5, 240, 100, 40, 255,    0.25, 0.25, 0.5, 240, 100, 40, 255
//@ arg indices:uint16 = 0, 1, 2,  2, 1, 3,  4, 5, 6,  6, 5, 7
//@ arg views.light = 1, 0, 0, 0,  0, 1, 0, 0,  0.6, 0, -0.5, 0,  0, 0, 0.75, 1
//@ arg views.camera = 1, 0, 0, 0,  0, 0.7, 0.2, 0,  0, 0.7, -0.2, 0,  0, 0, 0.5, 1
//@ arg frame:depth = texture:64x64:depth32float:fill:1
//@ expect frame:depth[32][41] = 0.5 within abs=1e-4
//
//@ draw from_camera shade cull=back
//@ attributes mesh = position, color:unorm8x4
//@ arg mesh = previous
//@ arg indices:uint16 = previous
//@ arg views = previous
//@ arg shadow_map = previous:frame:depth
//@ arg is_nearer = sampler:less
//@ arg frame:0 = texture:64x64:rgba8unorm:fill:30, 40, 70, 255
//@ arg frame:depth = texture:64x64:depth24plus:fill:1
//@ expect frame:0[32][16] = 200, 200, 200, 255 within abs=1  // The floor in the light.
//@ expect frame:0[32][41] = 50, 50, 50, 255 within abs=1     // The floor in the shadow.
//@ expect frame:0[20][32] = 240, 100, 40, 255 within abs=1   // The roof.
//@ expect frame:0 = golden:@shadow_mapping.png within abs=1 outliers=4

struct Views {
  light: mat4x4f,
  camera: mat4x4f,
}

@group(0) @binding(0) var<uniform> views: Views;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var is_nearer: sampler_comparison;

@vertex
fn from_light(@location(0) position: vec3f) -> @builtin(position) vec4f {
  return views.light * vec4(position, 1);
}

struct Surface {
  @builtin(position) on_screen: vec4f,
  @location(0) seen_by_light: vec3f,
  @location(1) color: vec3f,
}

@vertex
fn from_camera(@location(0) position: vec3f, @location(1) color: vec3f) -> Surface {
  let point = vec4(position, 1);
  return Surface(views.camera * point, (views.light * point).xyz, color);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
  const tolerance = 0.001;  // A surface must not shadow itself because of rounding.
  let place = surface.seen_by_light.xy * vec2(0.5, -0.5) + 0.5;
  let lit = textureSampleCompare(shadow_map, is_nearer, place, surface.seen_by_light.z - tolerance);
  return vec4(surface.color * mix(0.25, 1, lit), 1);
}
