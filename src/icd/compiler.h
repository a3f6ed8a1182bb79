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

// A compile that failed. The call that asked for it chooses the error code, with ErrorCodeFor.
struct BuildFailure : std::runtime_error {
  BuildFailure(Status why, const std::string& log) : std::runtime_error(log), status(why) {}
  Status status;
};

// Each call has its own codes for a wrong program and for wrong options. All calls share those for
// a lack of memory and for a fault in Refract.
cl_int ErrorCodeFor(Status status, cl_int if_rejected, cl_int if_invalid_options);

struct SourceUnit {
  std::string text;
  std::vector<std::string> options;
  std::vector<std::pair<std::string, std::string>> headers;  // Names and texts. The first wins.
};

// These give a binary of `type`, or throw a BuildFailure.
Binary CompileSource(const SourceUnit& unit, cl_program_binary_type type, std::string& log);
Binary LinkObjects(std::span<const std::string> objects, cl_program_binary_type type,
                   std::string& log);

Code CompileForAddresses(const std::string& object);  // Throws an Error.

void CheckOptions(const std::vector<std::string>& options, std::string& log);
// Fails with CL_INVALID_BINARY unless the bytes are an object.
void CheckObject(const std::string& object);

}  // namespace refract::icd
