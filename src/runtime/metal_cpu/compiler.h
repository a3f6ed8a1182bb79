#pragma once

#include <memory>
#include <string>

#include "platform/dynamic_library.h"
#include "runtime/metal_cpu/translation.h"

namespace refract::runtime::metal_cpu {

// The path of the installed clang-22. Throws DriverError if there is none.
std::string FindCompiler();

// Compiles what Translate gave to machine code, and loads it. Throws DriverError with the log.
// If REFRACT_METAL_CPU_CACHE names a folder, the machine code is kept there for other processes.
std::unique_ptr<platform::DynamicLibrary> Compile(const std::string& compiler,
                                                  const Translation& translation);

}  // namespace refract::runtime::metal_cpu
