refract_library(refract_base absl::config)
