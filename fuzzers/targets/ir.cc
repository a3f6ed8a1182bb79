// Fuzzes the IR's text form. Text that parses and validates must print as text that reads back as
// the same module.
#include <optional>
#include <string>

#include "base/error.h"
#include "ir/text/text.h"
#include "ir/validator.h"
#include "support/fuzzer.h"

namespace refract::fuzz {
namespace {

// Parses and validates the text, and prints the module. If the text is refused, it returns nothing
// and puts the reason in `complaint`.
std::optional<std::string> Reprint(std::string_view text, std::string& complaint) {
  SourceSet sources;
  try {
    ir::Module module = ir::Parse(sources.Add("input.rir", std::string(text)));
    complaint = ir::Validate(module);
    if (complaint.empty()) return ir::Print(module);
  } catch (const Refusal& refusal) {
    complaint = refusal.what();
  }
  return std::nullopt;
}

}  // namespace

void TestInput(std::string_view input) {
  std::string complaint;
  const std::optional<std::string> first = Reprint(input, complaint);
  if (!first) return;
  const std::optional<std::string> second = Reprint(*first, complaint);
  if (!second) Found("printed IR is refused: " + complaint + '\n' + *first);
  if (first != second) Found("printed IR reads back as other IR:\n" + *first + '\n' + *second);
}

}  // namespace refract::fuzz
