// Structs and arrays move whole between buffers, workgroup memory, locals and parameters, and
// every member keeps its place: a scalar packed behind a vec3, three-row columns, explicit gaps.
//@ run
//@ arg input = 1..32
//@ arg output = 0*64
//@ expect output = 1..32, 1..3, 104, 5..13, 15, 14, 16..32

struct Cell {
  @size(12) weight: f32,
  @align(16) next: f32,
}

struct Body {
  position: vec3f,
  mass: f32,
  frame: mat3x3f,
  cell: Cell,
  corners: array<vec3f, 2>,
  history: array<f32, 11>,
}

@group(0) @binding(0) var<storage> input: Body;
@group(0) @binding(1) var<storage, read_write> output: array<Body, 2>;
var<workgroup> cached: Body;

fn changed(original: Body) -> Body {
  var body = original;
  body.mass += 100;
  body.cell = Cell(original.cell.next, original.cell.weight);
  return body;
}

@compute @workgroup_size(1)
fn main() {
  cached = input;
  let body = cached;
  output = array(body, changed(body));
}
