// Pointers to parts of variables, in every address space, passed down through two calls.
//@ run
//@ arg table = 1, 10, 20, 30, 40
//@ arg out = 0*8
//@ expect out = 7, 7, 0, 9, 4, 40, 3, 5

struct Table {
  start: u32,
  values: array<u32>,
}

struct Pair {
  a: array<u32, 2>,
  b: array<u32, 2>,
}

@group(0) @binding(0) var<storage> table: Table;
@group(0) @binding(1) var<storage, read_write> out: array<u32>;
var<private> pairs: array<Pair, 2>;
var<workgroup> tile: array<u32, 4>;

fn add(target_value: ptr<function, u32>, amount: u32) {
  *target_value += amount;
}

fn add_to_second(row: ptr<function, array<u32, 2>>, amount: u32) {
  add(&row[1], amount);
}

fn exchange(x: ptr<private, u32>, y: ptr<workgroup, u32>) {
  let old = *x;
  *x = *y;
  *y = old;
}

fn count(values: ptr<storage, array<u32>>) -> u32 {
  return arrayLength(values);
}

fn last(values: ptr<storage, array<u32>>) -> u32 {
  return values[count(values) - 1];
}

fn put(slot: ptr<storage, u32, read_write>, value: u32) {
  *slot = value;
}

@compute @workgroup_size(1)
fn main() {
  var whole = 2u;
  add(&whole, 5);
  put(&out[0], whole);

  // The index is read where the address is taken, not where it is used.
  var i = table.start;
  var local: array<Pair, 2>;
  let row = &local[i].b;
  i = 0;
  add_to_second(row, 7);
  add_to_second(&local[i].a, 9);
  put(&out[1], local[1].b[1]);
  put(&out[2], local[0].b[1]);
  put(&out[3], local[0].a[1]);

  put(&out[4], count(&table.values));
  put(&out[5], last(&table.values));

  pairs[1].a[0] = 5;
  tile[3] = 3;
  exchange(&pairs[table.start].a[0], &tile[table.start + 2]);
  put(&out[6], pairs[1].a[0]);
  put(&out[7], tile[3]);
}
