// Uniform data that std140 cannot describe: columns and array elements less than 16 bytes apart.
//@ run
//@ arg data = 1..4, 5, 6..11, 20..24, 30..37
//@ arg two = 2
//@ arg out = 0*13
//@ expect out = 1, 2, 3, 4, 5, 10, 11, 22, 35, 36, 37, 24, 24

struct Data {
  turn: mat2x2f,
  scale: f32,
  affine: mat3x2f,
  weights: array<f32, 5>,
  turns: array<mat2x2f, 2>,
}

@group(0) @binding(0) var<uniform> data: Data;
@group(0) @binding(1) var<uniform> two: i32;
@group(0) @binding(2) var<storage, read_write> out: array<f32>;

fn last_column(matrix: ptr<uniform, mat2x2f>) -> vec2f {
  return matrix[1];
}

@compute @workgroup_size(1)
fn main() {
  let turn = data.turn;
  out[0] = turn[0].x;
  out[1] = turn[0].y;
  out[2] = turn[1].x;
  out[3] = turn[1].y;
  out[4] = data.scale;
  out[5] = data.affine[two].x;
  out[6] = data.affine[two][two - 1];
  out[7] = data.weights[two];
  out[8] = data.turns[two - 1][0].y;
  let column = last_column(&data.turns[two - 1]);
  out[9] = column.x;
  out[10] = column.y;
  let whole = data;
  out[11] = whole.weights[two + 2];
  out[12] = data.weights[two * 100];
}
