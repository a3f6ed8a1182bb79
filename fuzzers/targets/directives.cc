// Fuzzes the directives of an expectation file, and the lists of values in them.
#include "expect/directives.h"

#include "host/errors.h"
#include "host/value_list.h"
#include "support/fuzzer.h"

namespace refract::fuzz {
namespace {

void ReadValues(std::string_view text) {
  for (const ScalarType type : {ScalarType::kI8, ScalarType::kU64, ScalarType::kF16}) {
    try {
      const host::ValueList list = host::ParseValueList(text);
      if (!list.values.empty()) list.values.back().As(type).ToString();
    } catch (const host::UsageError&) {
      continue;
    }
  }
}

}  // namespace

void TestInput(std::string_view input) {
  const Language language = input.size() % 2 == 0 ? Language::kWgsl : Language::kOpenCl;
  try {
    for (const expect::Run& run : expect::ParseDirectives({language, "input", input}).runs) {
      for (const expect::Input& argument : run.inputs) ReadValues(argument.text);
    }
  } catch (const expect::Failure& failure) {
    failure.Format("input");
  }
}

}  // namespace refract::fuzz
