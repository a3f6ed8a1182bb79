// Fuzzes the compilation of OpenCL C to every target.
#include "support/compile.h"
#include "support/fuzzer.h"

namespace refract::fuzz {

void TestInput(std::string_view input) {
  CompileForEveryTarget({Language::kOpenCl, "input.cl", input});
}

}  // namespace refract::fuzz
