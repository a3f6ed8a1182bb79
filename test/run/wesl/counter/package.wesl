@group(0) @binding(1) public var<storage, read_write> total: u32;
override stride = 10u;
var<private> state = 0u;

public fn next() -> u32 {
  state += stride;
  return state;
}

@compute @workgroup_size(1)
public fn count_twice() {
  total = next() + next();
}
