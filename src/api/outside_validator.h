#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "refract/compiler.h"

namespace refract {

// Another project's compiler, which checks our output if it is on the PATH.
struct OutsideValidator {
  std::string_view program;    // Such as "dxc".
  std::string_view language;   // Such as "HLSL", for messages.
  std::string_view extension;  // The program gets the code in a file whose name ends with this.
};

// Runs the validator once for each list of arguments, with the file's path after them, and reports
// what it printed if it fails. It is an error if the program is missing, even with nothing to run.
Status RunOutsideValidator(const OutsideValidator& validator, std::string_view code,
                           std::span<const std::vector<std::string>> runs,
                           Diagnostics& diagnostics);

}  // namespace refract
