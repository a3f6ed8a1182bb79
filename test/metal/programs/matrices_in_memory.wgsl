// Neither a constant table nor a threadgroup variable can hold one of Metal's matrices.
//@ run
//@ arg v = 1, 2,  1, 2
//@ expect v = 14, 24,  9, 4
struct Step { turn: mat2x2f, shift: vec2f }
const steps = array(Step(mat2x2f(2, 0, 0, 2), vec2f(10, 20)), Step(mat2x2f(0, 1, 1, 0), vec2f(1, 1)));
const columns = mat2x2f(1, 0, 0, 1);
var<workgroup> chosen: array<Step, 2>;
@group(0) @binding(0) var<storage, read_write> v: array<vec2f, 2>;

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  chosen[1 - i] = steps[i];
  let all = workgroupUniformLoad(&chosen);
  let own = all[1 - i];
  v[i] = own.turn * v[i] + own.shift + f32(i) * vec2f(6, 2) + 2 * f32(1 - i) * columns[i];
}
