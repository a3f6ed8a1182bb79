// A lone f16 has a stride of 2 bytes, which a Metal host must widen to 4.
//@ requires fp16
//@ draw corner shade
//@ arg x = -1, 3, -1
//@ arg y = -1, -1, 3
//@ arg frame:0 = texture:2x1:r32float
//@ expect frame:0 = -0.5, 0.5 within abs=1e-3
enable f16;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) x: f32,
}

@vertex
fn corner(@location(0) x: f16, @location(5) y: f16) -> Corner {
  return Corner(vec4f(f32(x), f32(y), 0, 1), f32(x));
}

@fragment
fn shade(corner: Corner) -> @location(0) f32 {
  return corner.x;
}
