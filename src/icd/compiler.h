// The driver's calls to the compiler. Each adds the diagnostics to a build log.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "icd/binary.h"
#include "refract/compiler.h"

namespace refract::icd {

// The compiler's refusal. Its code depends on the call that asked.
struct BuildFailure : std::runtime_error {
  BuildFailure(Status why, const std::string& log) : std::runtime_error(log), status(why) {}
  Status status;
};

struct SourceUnit {
  std::string text;
  std::vector<std::string> options;
  std::vector<std::pair<std::string, std::string>> headers;  // Names and texts. The first wins.
};

// These give a binary of `type`, or throw a BuildFailure.
Binary CompileSource(const SourceUnit& unit, cl_program_binary_type type, std::string& log);
Binary LinkObjects(std::span<const std::string> objects, cl_program_binary_type type,
                   std::string& log);
Code CompileForAddresses(const std::string& object);

void CheckOptions(const std::vector<std::string>& options, std::string& log);
// Fails with CL_INVALID_BINARY unless the bytes are an object.
void CheckObject(const std::string& object);

}  // namespace refract::icd
