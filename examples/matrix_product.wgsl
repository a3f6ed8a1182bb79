// Multiplies row-major matrices. A workgroup computes one tile of the product, from tiles of the
// factors that it stages in workgroup memory. The test's sizes are not multiples of the tile's.
//
//@ golden msl opencl
//@ run workgroups=2,2
//@ arg shape = 5, 9, 6
//@ arg a = 1..45
//@ arg b = -20..33
//@ arg product = zeros:30
//@ expect product =  540,  585,  630,  675,  720,  765,
//@                   864,  990, 1116, 1242, 1368, 1494,
//@                  1188, 1395, 1602, 1809, 2016, 2223,
//@                  1512, 1800, 2088, 2376, 2664, 2952,
//@                  1836, 2205, 2574, 2943, 3312, 3681

const tile = 4u;

struct Shape {
  rows: u32,
  depth: u32,
  columns: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> product: array<f32>;

var<workgroup> a_tile: array<array<f32, tile>, tile>;
var<workgroup> b_tile: array<array<f32, tile>, tile>;

@compute @workgroup_size(tile, tile)
fn matrix_product(@builtin(global_invocation_id) id: vec3u,
                  @builtin(local_invocation_id) cell: vec3u) {
  let row = id.y;
  let column = id.x;
  var sum = 0.0;
  for (var start = 0u; start < shape.depth; start += tile) {
    a_tile[cell.y][cell.x] = 0;
    b_tile[cell.y][cell.x] = 0;
    if row < shape.rows && start + cell.x < shape.depth {
      a_tile[cell.y][cell.x] = a[row * shape.depth + start + cell.x];
    }
    if start + cell.y < shape.depth && column < shape.columns {
      b_tile[cell.y][cell.x] = b[(start + cell.y) * shape.columns + column];
    }
    workgroupBarrier();
    for (var k = 0u; k < tile; k++) {
      sum += a_tile[cell.y][k] * b_tile[k][cell.x];
    }
    workgroupBarrier();
  }
  if row < shape.rows && column < shape.columns {
    product[row * shape.columns + column] = sum;
  }
}
