refract_test(ir_test refract_ir)
