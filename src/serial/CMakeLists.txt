# Objects and program binaries both hold OpenCL C. reflection_fields.h needs no target.
if(REFRACT_WITH_CLANG)
  refract_library(refract_serial refract_base cereal::cereal)
  target_link_libraries(refract_serial PRIVATE refract_xxhash)
endif()
