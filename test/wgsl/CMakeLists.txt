refract_test(wgsl_test refract_wgsl)
