# What OpenCL C's constructs mean in the IR. Nothing here needs Clang.
refract_library(refract_opencl_emit refract_ir)
