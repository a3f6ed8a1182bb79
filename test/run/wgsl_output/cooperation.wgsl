// Loops, barriers and atomics keep the form that the uniformity analysis accepted.
//@ golden wgsl
//@ run
//@ arg rounds = 3
//@ arg totals = zeros:3
//@ arg unread = 0
//@ expect totals = 12, 1, 7

struct Totals {
  visits: atomic<u32>,
  @align(16) winners: atomic<u32>,
  @size(12) odd_sum: u32,
}

@group(0) @binding(0) var<storage, read_write> rounds: u32;
@group(0) @binding(1) var<storage, read_write> totals: Totals;
@group(0) @binding(2) var<uniform> unread: u32;
var<workgroup> limit: u32;
var<workgroup> owner: atomic<u32>;

fn add(total: ptr<storage, atomic<u32>, read_write>) { atomicAdd(total, 1); }

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) me: u32) {
  _ = unread;
  if me == 0 { limit = rounds; }
  for (var i = 0u; i < workgroupUniformLoad(&limit); i++) {
    add(&totals.visits);
    workgroupBarrier();
  }
  loop {
    let attempt = atomicCompareExchangeWeak(&owner, 0, me + 1);
    if attempt.exchanged { add(&totals.winners); }
    if attempt.exchanged || attempt.old_value != 0 { break; }
  }
  if me != 0 { return; }
  var n = 1u;
  loop {
    let next = n + 1;
    if n % 2 == 0 { continue; }
    totals.odd_sum += select(n, 3, n == 5);
    continuing {
      n = next;
      break if n > 5;
    }
  }
}
