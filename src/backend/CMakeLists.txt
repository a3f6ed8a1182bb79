refract_subdirectories()
