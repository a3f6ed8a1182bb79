// OpenCL C through every writer.
#include "support/compile.h"
#include "support/fuzzer.h"

namespace refract::fuzz {

void TestInput(std::string_view input) {
  CompileForEveryTarget({Language::kOpenCl, "input.cl", input});
}

}  // namespace refract::fuzz
