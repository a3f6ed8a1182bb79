refract_library(refract_vulkan_driver refract_runtime refract_api refract_volk
                SPIRV-Headers::SPIRV-Headers)
