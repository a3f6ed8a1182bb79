// Objects and libraries: OpenCL C kept as its source, so that every later release can open it.
// docs/opencl-c.md has the format.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "clang_parser/header.h"
#include "refract/compiler.h"

namespace refract::opencl {

// All that it takes to parse one source again.
struct StoredUnit {
  std::string name;
  std::string text;
  std::vector<std::string> options;
  std::vector<Header> headers;
};

std::string WriteObject(std::span<const StoredUnit> units);

// Throws a Refusal if it is no object, is damaged, or comes from a later format.
std::vector<StoredUnit> ReadObject(const Source& object);

}  // namespace refract::opencl
