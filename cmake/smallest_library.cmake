# The wgsl preset reads this once CMake has found the compiler.

# The linker drops or merges code only by whole sections.
add_compile_options(-ffunction-sections -fdata-sections)
# An exception needs unwind tables only at calls, and a frame pointer makes those tables short.
add_compile_options(-fno-asynchronous-unwind-tables -fno-omit-frame-pointer
                    -momit-leaf-frame-pointer)
# The preset links with lld, which can optimize Clang's objects as one program, but not GCC's.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_LINKER MATCHES lld)
  add_compile_options(-flto)
  add_link_options(-flto)
endif()
