refract_library(refract_ir RECURSE refract_base SPIRV-Headers::SPIRV-Headers)
