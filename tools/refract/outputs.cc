#include "tools/refract/outputs.h"

#include "base/concat.h"
#include "host/errors.h"

namespace refract::tool {
namespace {

bool Clash(const std::string& first, const std::string& second) {
  const auto is_file = [](const std::string& name) { return !name.empty() && name != "-"; };
  return is_file(first) && is_file(second) && platform::IsSameFile(first, second);
}

}  // namespace

void RefuseToReplace(const std::vector<std::string>& inputs,
                     const std::vector<std::string>& outputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    for (const std::string& input : inputs) {
      if (Clash(input, *output)) {
        throw host::UsageError(Concat("the output would replace the input '", input, '\''));
      }
    }
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (Clash(*earlier, *output)) {
        throw host::UsageError(Concat("two outputs would both be written to '", *output, '\''));
      }
    }
  }
}

}  // namespace refract::tool
