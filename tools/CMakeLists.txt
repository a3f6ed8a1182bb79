# This folder holds the `refract` command (start at refract/main.cc), the benchmarks, the accuracy
# tool ulp/, and the scripts that set up, build, test and lint the project.
refract_subdirectories()
