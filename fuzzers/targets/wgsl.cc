// Fuzzes the compilation of WGSL to every target.
#include "support/compile.h"
#include "support/fuzzer.h"

namespace refract::fuzz {

void TestInput(std::string_view input) {
  CompileForEveryTarget({Language::kWgsl, "input.wgsl", input});
}

}  // namespace refract::fuzz
