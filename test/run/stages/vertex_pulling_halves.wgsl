// An f16 input takes any format of floats, and drops the lanes that it has no room for.
//@ requires fp16
//@ draw pull show vertices=1 topology=points
//@ options --vertex-buffer 0:0=0,0:float32x3:0,1:unorm8x2:12
//@ arg vertex_buffer.0 = 0x3fc00000, 0xc0200000, 0x40400000, 0xff00
//@ arg frame:0 = texture:1x1:rgba32float
//@ expect frame:0 = 1.5, -2.5, 1, 1
enable f16;

struct Point {
  @builtin(position) position: vec4f,
  @location(0) value: vec4f,
}

@vertex
fn pull(@location(0) pair: vec2h, @location(1) color: vec4h) -> Point {
  return Point(vec4(0, 0, 0, 1), vec4f(vec4(pair, color.ga)));
}

@fragment
fn show(point: Point) -> @location(0) vec4f {
  return point.value;
}
