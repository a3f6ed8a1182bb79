refract_library(refract_base absl::inlined_vector)
