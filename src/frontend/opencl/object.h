// The file format of objects and libraries. They store the OpenCL C source, not IR, so that every
// later release can open them. docs/opencl-c.md describes the format.
#pragma once

#include <string>
#include <vector>

#include "clang_parser/header.h"
#include "refract/compiler.h"

namespace refract::opencl {

// Everything that is needed to parse one source again.
struct StoredUnit {
  std::string name;
  std::string text;
  std::vector<std::string> options;
  std::vector<Header> headers;
};

std::string WriteObject(const std::vector<StoredUnit>& units);

// Throws a Refusal if the file is not an object, is damaged, or has another format version.
std::vector<StoredUnit> ReadObject(const Source& object);

}  // namespace refract::opencl
