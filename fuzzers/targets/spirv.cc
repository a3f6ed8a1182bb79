// SPIR-V through every writer.
#include "support/compile.h"
#include "support/fuzzer.h"

namespace refract::fuzz {

// The reader refuses a part of a word at once, so those bytes are dropped.
void TestInput(std::string_view input) {
  input.remove_suffix(input.size() % 4);
  CompileForEveryTarget({Language::kSpirv, "input.spv", input});
}

}  // namespace refract::fuzz
