// The host allocates a workgroup variable that holds a matrix, so it must fit WGSL's size for it.
// That takes a packed vector wherever WGSL lets a neighbor have the fourth lane.
//@ run
//@ arg last = 639
//@ arg out = 0*10
//@ expect out = 639, 1, 1278, 0, 1, 1, 7, 0, 3, 0

struct Hit { normal: vec3f, found: bool, turn: mat2x2f }
struct Odd { lanes: vec3<bool>, n: u32, @size(9) on: bool, hit: Hit, @align(64) v: vec3u, m: u32 }

@group(0) @binding(0) var<uniform> last: u32;
@group(0) @binding(1) var<storage, read_write> out: array<u32, 10>;
var<workgroup> hits: array<Hit, 640>;
var<workgroup> odds: array<Odd, 32>;

fn fill(normal: ptr<workgroup, vec3f>, value: f32) { *normal = vec3(value); }

@compute @workgroup_size(1)
fn main() {
  for (var i = 0u; i <= last; i++) {
    hits[i].found = true;
    fill(&hits[i].normal, f32(i));
    hits[i].turn[1].y = f32(2 * i);
  }
  let hit = hits[last];
  let at = last % 32;
  odds[at] = Odd(vec3(true), 7, false, hit, vec3(1, 2, 3), 0);
  odds[at].lanes = vec3(last == 0, true, true);
  odds[at].v = odds[at].v.zyx;
  let odd = odds[at];
  out = array(u32(hit.normal.z), u32(odd.hit.found), u32(odd.hit.turn[1].y), u32(odd.lanes.x),
              u32(odd.lanes.y), u32(odd.lanes.z), odd.n, u32(odd.on), odd.v.x, odd.m);
}
