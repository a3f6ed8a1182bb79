// A render stage also rounds a float that becomes a half. WGSL allows either neighbor of 1.0003,
// so we check only that it changed. 2.5 is a half already, and must keep its value.
//@ requires fp16
//@ options --workarounds +half_round_trips
//@ draw corner shade vertices=3
//@ arg x = 1.0003, 2.5
//@ arg frame:0 = texture:1x1:rgba32float
//@ expect frame:0 = 1, 2.5, 1, 2.5
enable f16;

@group(0) @binding(0) var<uniform> x: vec2f;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade() -> @location(0) vec4f {
  let converted = vec2f(vec2h(x));
  let unpacked = unpack2x16float(pack2x16float(x));
  return vec4(f32(converted.x != x.x), converted.y, f32(unpacked.x != x.x), unpacked.y);
}
