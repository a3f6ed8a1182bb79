// One pixel with four samples, which lie 3/8, 7/8, 1/8 and 5/8 of the way across it.

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) center: f32,
  @location(1) @interpolate(perspective, centroid) centroid: f32,
  @location(2) @interpolate(linear, sample) at_sample: f32,
  @location(3) @interpolate(linear, centroid) linear_centroid: f32,
}

// The triangle covers all that is left of `edge`, and passes on the distance from the left.
override edge = 2.0;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> Corner {
  let x = array(edge, edge, -9)[i];
  return Corner(vec4(2 * x - 1, array(-9.0, 9, 0)[i], 0, 1), x, x, x, x);
}

// Either input makes the shader run for each sample.
//@ draw corner each_index
//@ arg frame:0 = texture:1x1:r32float:samples=4
//@ expect frame:0 = 10, 11, 12, 13
@fragment
fn each_index(@builtin(sample_index) index: u32) -> @location(0) f32 {
  return f32(10 + index);
}

//@ draw corner each_place
//@ arg frame:0 = texture:1x1:r32float:samples=4
//@ expect frame:0 = 0.375, 0.875, 0.125, 0.625 within abs=1e-4
@fragment
fn each_place(@location(2) @interpolate(linear, sample) x: f32) -> @location(0) f32 {
  return x;
}

// The triangle misses the center of the pixel, but the centroid is inside it. The mask holds the
// first and third samples or, on some devices, one of them at a time.
//@ draw corner partly
//@ options --override edge=0.4375
//@ arg frame:0 = texture:1x1:rgba16float:samples=4
//@ expect frame:0 = (0.5, 1, 1, 0,  0*4)*2 within abs=1e-3
@fragment
fn partly(@location(0) center: f32, @location(1) @interpolate(perspective, centroid) centroid: f32,
          @location(3) @interpolate(linear, centroid) linear_centroid: f32,
          @builtin(sample_mask) covered: u32) -> @location(0) vec4f {
  return vec4(center, f32(max(centroid, linear_centroid) <= edge), f32(covered != 0),
              f32(covered & ~5u));
}

struct Masked {
  @location(0) color: f32,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}

// The mask drops the first sample, and the depth test drops the last.
//@ draw corner masked
//@ arg frame:0 = texture:1x1:r32float:samples=4:1..4
//@ arg frame:depth = texture:1x1:samples=4:1, 1, 0.75, 0.25
//@ expect frame:0 = 1, 7, 7, 4
//@ expect frame:depth = 1, 0.5, 0.5, 0.25
@fragment
fn masked() -> Masked {
  return Masked(7, 0.5, 0xe);
}
