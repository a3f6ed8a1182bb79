// Invocations leave these loops at different times, each with the last value that it loaded.
//@ variant unbounded --no-loop-bounds
//@ variant with_countdowns
@group(0) @binding(0) var<storage> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> out: array<vec2u>;

fn next_odd(start: u32) -> u32 {
  var at = start;
  loop {
    let word = words[at];
    if word % 2 == 1 { return word; }
    at++;
  }
}

//@ run main
//@ arg words = 10, 20, 31, 41, 50, 60, 70, 81
//@ arg out = zeros:4
//@ expect out = 10, 31,  20, 31,  31, 81,  41, 81
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) id: u32) {
  var last = 0u;
  var at = 0u;
  loop {
    last = words[at];
    continuing {
      at++;
      break if at > id;
    }
  }
  out[id] = vec2(last, next_odd(2 * id));
}
