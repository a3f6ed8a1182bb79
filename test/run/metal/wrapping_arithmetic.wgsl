// Signed arithmetic wraps, and a remainder takes the dividend's sign. MSL defines neither.
//@ run
//@ arg n = 2147483647, -2147483648, -7, 2
//@ arg out = 0*8
//@ expect out = -2147483648, 2147483647, -2, -2147483648, -2147483648, 1, -1, -5

@group(0) @binding(0) var<storage> n: vec4i;
@group(0) @binding(1) var<storage, read_write> out: array<i32, 8>;

@compute @workgroup_size(1)
fn main() {
  out = array(n.x + 1, n.y - 1, n.x * n.w, -n.y, abs(n.y), i32(n.x + 1 < n.x), n.z % n.w,
              (n.xz + n.ww).y);
}
