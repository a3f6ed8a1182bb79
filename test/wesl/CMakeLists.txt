refract_test(wesl_test refract_api)
