// NVIDIA's OpenCL misplaces what follows a three-lane vector in a list of constants.

//@ run main
//@ arg at = 1, 2
//@ arg out = zeros:5
//@ expect out = 6, 8, 13, 1, 21
struct Row { lanes: vec3u, @align(16) last: u32 }
struct Late { rows: array<vec3u, 2>, values: array<u32, 2> }

@group(0) @binding(0) var<storage> at: array<u32, 2>;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 5>;

@compute @workgroup_size(1)
fn main() {
  var vectors = array(vec3u(1, 2, 3), vec3u(4, 5, 6));
  vectors[at[0] - 1].x = 0;
  out[0] = vectors[at[0]].z;

  let matrix = mat3x3f(1, 2, 3, 4, 5, 6, 7, 8, 9);
  out[1] = u32(matrix[at[1]].y);

  var rows = array(Row(vec3u(), 12), Row(vec3u(7), 13));
  rows[at[0] - 1].last = 0;
  out[2] = rows[at[0]].last;

  var flags = array(vec3(false), vec3(false, false, true));
  flags[at[0] - 1].x = true;
  out[3] = u32(flags[at[0]].z);

  var late = Late(array<vec3u, 2>(), array(20, 21));
  late.values[at[0] - 1] = 0;
  out[4] = late.values[at[0]];
}
