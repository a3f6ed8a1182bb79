struct Light {
  direction: vec3f,
  ambient: f32,
}
@group(0) @binding(0) public var<uniform> light: Light;

fn shade(normal: vec3f) -> f32 {
  return light.ambient + max(dot(normal, light.direction), 0);
}
