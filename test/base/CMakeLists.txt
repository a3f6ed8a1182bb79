refract_test(base_test refract_base)
