//@ options -DCOUNT=3
//@ run
//@ arg data = 2, 0
//@ expect data = 2, 9

//@ run
//@ options -DBIASED -DDOUBLE
//@ arg data = 1000, 2, 0
//@ expect data = 1000, 2, 1312

//@ run
//@ options -DCOUNT=5 -DBIASED=0 -DSKIP_ODD
//@ arg data = 9, 0
//@ expect data = 9, 21

@if(DOUBLE) import package::modules::double::apply;
@else import package::modules::clip::apply;

struct Data {
  @if(BIASED) bias: u32,
  input: u32,
  output: u32,
}
@group(0) @binding(0) var<storage, read_write> data: Data;

@compute @workgroup_size(1)
fn main() {
  @if(BIASED) {
    var sum = data.bias;
  } @else {
    var sum = 0u;
  }
  for (var i = 0u; i < constants::COUNT; i++) {
    @if(SKIP_ODD) if i % 2 == 1 { continue; }
    sum += apply(data.input);
    @if(!DOUBLE) sum += i;
  }
  data.output = sum;
}
