refract_library(refract_spirv refract_backend_common refract_passes SPIRV-Headers::SPIRV-Headers
                SPIRV-Tools-static)
