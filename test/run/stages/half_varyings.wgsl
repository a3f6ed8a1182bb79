// f16 passes between stages, and comes from push constants and uniforms, with no storage feature.
//@ requires fp16
//@ options --features -storage16
//@ draw corner shade vertices=3
//@ arg tint = 0.5, 1.5, 2.5
//@ arg turn = 1, 2, 3, 4
//@ arg frame:0 = texture:1x1:rgba16float
//@ expect frame:0 = 0.5, 1.5, 2.5, 3
enable f16;

var<immediate> tint: vec3h;
@group(0) @binding(0) var<uniform> turn: mat2x2h;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) color: vec3h,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> Corner {
  return Corner(vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1), tint);
}

@fragment
fn shade(in: Corner) -> @location(0) vec4h {
  return vec4(in.color, turn[1].x);
}
