# `cmake --install`. Only refract.icd names an absolute path, so the rest can be moved as a whole.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/refract)

install(TARGETS refract_shared refract_static EXPORT refract
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/refract TYPE INCLUDE)
if(REFRACT_WITH_CLANG)
  install(TARGETS refract_clang DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
if(REFRACT_BUILD_TOOLS)
  set_target_properties(refract PROPERTIES EXPORT_NAME command)
  install(TARGETS refract EXPORT refract)
endif()
if(TARGET refract_icd)
  install(TARGETS refract_icd DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
# On Windows, OpenCL's loader learns of drivers from the registry.
if(TARGET refract_icd AND NOT WIN32)
  install(CODE "set(driver [[${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:refract_icd>]])")
  install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/register_driver.cmake)
endif()

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

# find_package
install(EXPORT refract NAMESPACE refract:: FILE refract-targets.cmake DESTINATION ${package_folder})
configure_file(${CMAKE_CURRENT_LIST_DIR}/refract-config.cmake.in install/refract-config.cmake @ONLY)
write_basic_package_version_file(install/refract-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/install/refract-config.cmake
              ${PROJECT_BINARY_DIR}/install/refract-config-version.cmake
        DESTINATION ${package_folder})
install(DIRECTORY cmake/shaders DESTINATION ${package_folder})

# pkg-config
file(RELATIVE_PATH to_include_folder ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM REFRACT_SYSTEM_LIBRARIES PREPEND -l OUTPUT_VARIABLE system_flags)
list(PREPEND system_flags ${REFRACT_LIBRARIES_LEFT_OUT})
list(JOIN system_flags " " system_flags)
configure_file(${CMAKE_CURRENT_LIST_DIR}/refract.pc.in install/refract.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/install/refract.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
