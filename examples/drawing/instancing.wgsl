// One draw makes four diamonds from one strip. Each instance takes eight bytes of a second buffer.
//
//@ draw place paint vertices=4 instances=4 topology=triangle-strip
//@ attributes diamonds = instance, centre:float16x2, color:unorm8x4
//@ arg corner = 0, 0.42,  -0.42, 0,  0.42, 0,  0, -0.42
//@ arg diamonds = -0.5, 0.5, 230, 60, 60, 255,    0.5, 0.5, 60, 200, 90, 255,
//@                -0.5, -0.5, 70, 110, 240, 255,  0.5, -0.5, 240, 200, 50, 255
//@ arg frame:0 = texture:64x64:rgba8unorm:fill:0, 0, 0, 255
//@ expect frame:0[16][16] = 230, 60, 60, 255
//@ expect frame:0[48][48] = 240, 200, 50, 255
//@ expect frame:0[32][32] = 0, 0, 0, 255
//@ expect frame:0 = golden:@instancing.png within abs=1 outliers=4

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) color: vec4f,
}

@vertex
fn place(@location(0) corner: vec2f, @location(1) centre: vec2f,
         @location(2) color: vec4f) -> Corner {
  return Corner(vec4(centre + corner, 0, 1), color);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
  return corner.color;
}
