// Running totals. Each step adds the value from twice as far back.
const size = 8u;

@group(0) @binding(0) var<storage> values: array<i32>;
@group(0) @binding(1) var<storage, read_write> totals: array<i32>;

var<workgroup> partial: array<i32, size>;

@compute @workgroup_size(size)
fn running_totals(@builtin(local_invocation_index) lane: u32) {
  var total = values[lane];
  for (var back = 1u; back < size; back *= 2) {
    partial[lane] = total;
    workgroupBarrier();
    if lane >= back {
      total += partial[lane - back];
    }
    workgroupBarrier();
  }
  totals[lane] = total;
}
