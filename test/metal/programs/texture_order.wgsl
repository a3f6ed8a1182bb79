// A thread's reads and writes of one texture stay in order only across a fence.
//@ run
//@ arg counts = texture:1x1:5
//@ arg seen = 0, 0
//@ expect seen = 5, 7
//@ expect counts = 7
@group(0) @binding(0) var counts: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(1) var<storage, read_write> seen: vec2u;

@compute @workgroup_size(1)
fn main() {
  let before = textureLoad(counts, vec2(0)).x;
  textureStore(counts, vec2(0), vec4(6u));
  textureStore(counts, vec2(0), textureLoad(counts, vec2(0)) + 1);
  seen = vec2(before, textureLoad(counts, vec2(0)).x);
}
