// One buffer of 20 words, seen as a header, as pairs, and through functions that take views.
//@ run
//@ arg data = 0..19
//@ arg out = 0*10
//@ expect out = 80, 6, 2, 32, 23, 7, 9, 0x40000000, 0, 3
//@ expect data = 100, 101, 102, 3, 0x3f800000, 0x40000000, 6, 7, 9, 8, 11, 10, 12..19

struct Header {
  size: vec3u,  // Word 3 is padding.
  scale: vec2f,
}

struct List {
  tag: u32,
  pairs: array<vec2u>,
}

@group(0) @binding(0) var<storage, read_write> data: buffer;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 10>;
var<workgroup> scratch: buffer<64>;

fn flip(pair: ptr<storage, vec2u, read_write>) {
  *pair = pair.yx;
}

fn length_of(p: ptr<workgroup, buffer>) -> u32 {
  return bufferLength(p);
}

fn length_of_half(p: ptr<workgroup, buffer<32>>) -> u32 {
  return length_of(p);
}

@compute @workgroup_size(1)
fn main() {
  out[0] = bufferLength(&data);
  *bufferView<Header>(&data, 0) = Header(vec3(100, 101, 102), vec2(1, 2));

  let offset = 27u;  // Rounded down to 24, since a List is aligned to 8.
  out[1] = arrayLength(&bufferView<List>(&data, offset).pairs);
  let list = bufferArrayView<List>(&data, offset, 24);
  out[2] = arrayLength(&list.pairs);
  out[3] = length_of_half(&scratch);
  for (var i = 0u; i < arrayLength(&list.pairs); i++) {
    flip(&list.pairs[i]);
  }

  *bufferView<array<u32, 3>>(&scratch, 8) = *bufferView<array<u32, 3>>(&data, 24);
  let words = bufferView<array<u32>>(&scratch, 0);
  out[4] = list.pairs[1].x + bufferView<vec4u>(&data, 48).x;
  out[5] = words[3];
  out[6] = words[4];
  out[7] = *bufferView<u32>(&data, 20);
  out[8] = words[15];
  out[9] = *bufferView<u32>(&data, 12);
}
