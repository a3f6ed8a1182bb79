# refract.wasm stands alone, without Emscripten's JavaScript. src/instance.ts is its host.
add_executable(refract_wasm native/exports.cc)
target_link_libraries(refract_wasm PRIVATE refract_bindings refract_utf8proc)
set_target_properties(refract_wasm PROPERTIES OUTPUT_NAME refract SUFFIX .wasm)
# With the stack at the start of memory, running out of it traps and overwrites nothing.
target_link_options(refract_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sSTRICT -sFILESYSTEM=0
                    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB LINKER:--stack-first)

# These two keep large tables out. native/exports.cc has a utf8proc_category of its own.
target_compile_definitions(refract_utf8proc PRIVATE utf8proc_category=utf8proc_unused_category)
target_compile_options(refract_tomlplusplus
                       INTERFACE "SHELL:-include platform/wasm/float_from_chars.h")

install(TARGETS refract_wasm DESTINATION .)
set(system_libraries ${EMSCRIPTEN_ROOT_PATH}/system/lib)
set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
install(FILES ${EMSCRIPTEN_ROOT_PATH}/LICENSE DESTINATION ${licences} RENAME emscripten.txt)
install(FILES ${system_libraries}/libc/musl/COPYRIGHT DESTINATION ${licences} RENAME musl.txt)
install(FILES ${system_libraries}/libcxx/LICENSE.TXT DESTINATION ${licences} RENAME libcxx.txt)
