// Views of a uniform buffer, at offsets that an override and the run choose, and past either end.
//@ options --override start=16
//@ run
//@ arg words = 0..15
//@ arg data = 9*12
//@ arg far = 4000
//@ arg out = 0*6
//@ expect out = 7, 15, 10, 64, 0, 1
//@ expect data = 4, 5, 6, 9,  8, 9, 10, 9,  9*4

struct Spaced {
  @size(8) first: u32,
  second: u32,
}

override start: u32;

@group(0) @binding(0) var<uniform> words: buffer<64>;
@group(0) @binding(1) var<storage, read_write> data: buffer;
@group(0) @binding(2) var<uniform> far: u32;
@group(0) @binding(3) var<storage, read_write> out: array<u32, 6>;
var<workgroup> scratch: buffer<start>;

fn last_of(list: ptr<uniform, array<u32>>) -> u32 {
  return list[arrayLength(list) - 1];
}

@compute @workgroup_size(1)
fn main() {
  out[0] = bufferView<array<vec2u, 2>>(&words, start)[far / 4000].y;
  out[1] = last_of(bufferView<array<u32>>(&words, far / 1000));
  out[2] = bufferView<Spaced>(&words, 2 * start).second;
  out[3] = bufferLength(&words);
  out[4] = bufferView<vec4u>(&scratch, 0).w;

  // The fourth word of each vector is padding, and stays as it is.
  *bufferView<array<vec3u, 2>>(&data, 0) = *bufferView<array<vec3u, 2>>(&words, start);

  // An access that misses the buffer reaches some word of it.
  out[5] = u32(*bufferView<u32>(&words, far) < 16);
  *bufferView<u32>(&scratch, far) = 77;
}
