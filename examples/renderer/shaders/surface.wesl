@group(1) @binding(0) public var pattern: texture_2d<f32>;
@group(1) @binding(1) public var pattern_sampler: sampler;

@if(CHECKERED)
fn albedo(color: vec3f, offset: vec2f) -> vec3f {
  return color * textureSample(pattern, pattern_sampler, offset).rgb;
}
@else
fn albedo(color: vec3f, offset: vec2f) -> vec3f {
  return color;
}
