refract_library(refract_vulkan_driver refract_runtime refract_api refract_volk
                refract_spirv_headers)
