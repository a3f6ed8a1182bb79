import package::sizes::width;

@compute @workgroup_size(width) fn main() {}
