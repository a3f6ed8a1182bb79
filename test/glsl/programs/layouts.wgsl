// Buffers keep the source's layout: with padding, or as words where std140 cannot be padded to fit.
//@ golden glsl
//@ options --validate
//@ variant es
//@ variant desktop --glsl-version 450
//@ variant sizes_from_host --workarounds +gl_array_lengths

//@ run
//@ arg padded = 1, 2, 3, 4
//@ arg tight = 10, 20, 30, 40, 50, 60, 70
//@ arg pick = 2
//@ arg items = 5, 6, 7,  8, 9, 10
//@ arg sums = 99*4
//@ expect items = 5, 6, 7,  1, 2, 30
//@ expect sums = 7, 60, 2, 27

struct Padded { @size(12) a: f32, b: f32, @align(32) c: vec2f }
struct Tight { weights: array<f32, 3>, turn: mat2x2f }
struct Item { @size(8) first: f32, @size(80) second: f32, @size(12) third: f32 }

@group(0) @binding(0) var<uniform> padded: Padded;
@group(0) @binding(1) var<uniform> tight: Tight;
@group(1) @binding(0) var<storage, read_write> items: array<Item>;
@group(1) @binding(1) var<storage, read_write> sums: vec4f;
var<immediate> pick: u32;
var<private> counts: array<f32, 100>;

@compute @workgroup_size(1)
fn main() {
  let old = items[1];
  items[1] = Item(padded.a, padded.b, tight.weights[pick]);
  counts[pick] = old.first + old.second + old.third;
  sums = vec4(padded.c.x + padded.c.y, tight.turn[1].x, f32(arrayLength(&items)),
              counts[2] + counts[99]);
}
