// Arrays are assigned, returned, nested and indexed at run time, in every address space.
//@ run
//@ arg index = 1
//@ arg grid = 1..6
//@ arg out = zeros:7
//@ expect grid = 6, 5, 4, 3, 2, 1
//@ expect out = 2, 5, 40, 7, 9, 3, 3

alias Row = array<i32, 3>;

@group(0) @binding(0) var<uniform> index: u32;
@group(0) @binding(1) var<storage, read_write> grid: array<Row, 2>;
@group(0) @binding(2) var<storage, read_write> out: array<i32>;
var<workgroup> shared_row: Row;

const table = array(array(10, 20), array(30, 40));

fn reversed(row: Row) -> Row { return Row(row[2], row[1], row[0]); }
fn bump(row: ptr<function, array<i32, 4>>, at: u32) { row[at] += 9; }
fn last(data: ptr<storage, array<i32>, read_write>) -> u32 { return arrayLength(data) - 1; }

@compute @workgroup_size(1)
fn main() {
  let before = grid;
  grid = array(reversed(before[1]), reversed(before[0]));
  out[0] = before[0][index];
  out[1] = before[index][index];
  out[2] = table[index][index];

  var copy = before[0];
  shared_row = copy;
  copy[index] = 5;
  out[3] = copy[index] + shared_row[index];

  var never_copied: array<i32, 4>;
  bump(&never_copied, index);
  out[4] = never_copied[1];
  out[5] = reversed(shared_row)[index - 1];
  out[last(&out)] = grid[index][0];
}
