refract_library(refract_drivers refract_vulkan_driver refract_opencl_driver refract_metal_driver
                refract_metal_cpu)
