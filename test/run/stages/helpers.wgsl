// The triangle covers one pixel of a quad. The other three run as helpers: they give derivatives,
// but none of their writes takes effect.
//@ requires images
//@ draw corner shade
//@ arg marks = 0*4
//@ arg counts = 0, 0
//@ arg image = texture:2x2
//@ arg frame:0 = texture:2x2:rg32float
//@ expect frame:0 = 10, 100,  0*6 within abs=1e-3
//@ expect marks = 7, 0, 0, 0
//@ expect counts = 1, 5
//@ expect image = 8, 0, 0, 0

@group(0) @binding(0) var<storage, read_write> marks: array<u32, 4>;
@group(0) @binding(1) var<storage, read_write> counts: array<atomic<u32>, 2>;
@group(0) @binding(2) var image: texture_storage_2d<r32uint, write>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) ramp: f32,
}

@vertex
fn corner(@builtin(vertex_index) i: u32) -> Corner {
  let pixel = array(vec2f(0, 0), vec2f(1.5, 0), vec2f(0, 1.5))[i];
  return Corner(vec4(pixel.x - 1, 1 - pixel.y, 0, 1), 10 * pixel.x + 100 * pixel.y);
}

@fragment
fn shade(in: Corner) -> @location(0) vec2f {
  let pixel = vec2u(in.position.xy);
  let lane = pixel.x + 2 * pixel.y;
  marks[lane] = 7;
  let slope = vec2(dpdx(in.ramp), dpdy(in.ramp));
  atomicAdd(&counts[0], 1);
  atomicCompareExchangeWeak(&counts[1], 0, 5 + lane);
  textureStore(image, pixel, vec4(8u));
  return slope;
}
