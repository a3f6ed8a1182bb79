// Every derivative of x y + 10 x + 100 y, in a quad of which all but the last pixel is discarded.
// A coarse derivative may come from either row or column.
//@ draw corner shade
//@ arg frame:0 = texture:2x2:rgba32float
//@ arg frame:1 = texture:2x2:rgba32float
//@ arg writes = 0
//@ expect frame:0 = 0*12, 11, 101, 112, 0
//@ expect frame:1 = 0*12, 10.5, 100.5, 10.5, 100.5 within abs=0.5
//@ arg widths = 0, 0
//@ expect widths = 111, 111 within abs=1
//@ expect writes = 1

@group(0) @binding(0) var<storage, read_write> writes: atomic<u32>;
@group(0) @binding(1) var<storage, read_write> widths: vec2f;

struct Slopes {
  @location(0) fine: vec4f,
  @location(1) coarse: vec4f,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> Slopes {
  let p = floor(position.xy);
  if p.x * p.y == 0 {
    discard;
  }
  atomicAdd(&writes, 1);
  let v = p.x * p.y + 10 * p.x + 100 * p.y;
  widths = vec2(fwidth(v), fwidthCoarse(v));
  return Slopes(vec4(dpdxFine(v), dpdyFine(v), fwidthFine(v), 0),
                vec4(dpdx(v), dpdy(v), dpdxCoarse(v), dpdyCoarse(v)));
}
