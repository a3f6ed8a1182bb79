//@ options --to opencl
enable subgroup_size_control;

@compute @workgroup_size(8) @subgroup_size(8) fn sum() {}  //@ error requires a subgroup size
