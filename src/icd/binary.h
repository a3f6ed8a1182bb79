// The format of the bytes that CL_PROGRAM_BINARIES returns and clCreateProgramWithBinary takes.
//
// A compiled object is the compiler's own object, as `refract compile --to object` writes it. A
// library or an executable is such an object in an envelope, which docs/opencl-driver.md describes.
#pragma once

#include <CL/cl.h>

#include <optional>
#include <string>
#include <string_view>

#include "refract/reflection.h"

namespace refract::icd {

// A program, compiled for a device.
struct Code {
  std::string text;
  Reflection reflection;
};

struct Binary {
  cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
  std::string object;
  // Only an executable has code, and only if this build compiled it for this device.
  std::optional<Code> code;
};

// `origin` names the build of Refract and the device that compiled code is good for.
std::string Encode(const Binary& binary, std::string_view origin);

// Fails with CL_INVALID_BINARY if the envelope is damaged. Bytes that have no envelope are taken
// for an object, and are not examined.
Binary Decode(std::string_view bytes, std::string_view origin);

}  // namespace refract::icd
