// A quad's invocations lie in rows: the upper left pixel, the upper right, and then the lower two.
// They take derivatives together, even after each has taken another branch.
//@ requires subgroups
//@ draw corner shade
//@ arg frame:0 = texture:2x2:rgba32uint
//@ arg frame:1 = texture:2x2:rg32float
//@ expect frame:1 = 1, 3,  1, 5,  3, 3,  3, 5
//@ expect frame:0 = 1, 10, 11, 10,  0, 11, 10, 10,  11, 0, 1, 10,  10, 1, 0, 10
enable subgroups;

struct Pixel {
  @location(0) neighbors: vec4u,
  @location(1) slopes: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> Pixel {
  var value = 0.0;  // It ends as 0, 1, 3 and 6.
  if position.x > 1 {
    value = 1;
  }
  if position.y > 1 {
    value += 3 + 2 * value;
  }
  let own = u32(position.x) + 10 * u32(position.y);
  return Pixel(vec4(quadSwapX(own), quadSwapY(own), quadSwapDiagonal(own), quadBroadcast(own, 2)),
               vec2(dpdxFine(value), dpdyFine(value)));
}
