// The host sees a library's entry point and buffer under the root's names. The root's override is
// not the library's, which keeps its default.
//@ options --override stride=1
//@ run main
//@ arg sum = 0
//@ expect sum = 30

public import counter::{count_twice as main, total as sum};

override stride = 2u;
