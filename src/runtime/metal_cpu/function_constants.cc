#include "runtime/metal_cpu/function_constants.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/concat.h"

namespace refract::runtime::metal_cpu {
namespace {

// The words of `[[function_constant(INDEX)]]`.
constexpr size_t kAttributeWords = 8;

std::string Spell(const Override& kept, std::string_view type) {
  if (kept.type == ScalarType::kBool) return kept.bits != 0 ? "true" : "false";
  return Concat("__builtin_bit_cast(", type, ", ",
                kept.type == ScalarType::kF16 ? "(unsigned short)" : "", kept.bits, "u)");
}

}  // namespace

std::vector<FunctionConstant> ReadFunctionConstants(const TextEditor& text) {
  std::vector<FunctionConstant> constants;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!text.OpensAttributes(at) || text[at + 2] != "function_constant" ||
        text[at - 3] != "constant" || text[at + kAttributeWords] != ";")
      continue;
    FunctionConstant constant = {.type = text[at - 2], .name = text[at - 1], .attribute = at};
    const std::string_view index = text[at + 4];
    if (std::from_chars(index.data(), index.data() + index.size(), constant.index).ec ==
        std::errc())
      constants.push_back(constant);
  }
  return constants;
}

std::string SetFunctionConstants(std::string_view msl, std::span<const Override> overrides) {
  if (msl.find("function_constant") == std::string_view::npos) return std::string(msl);
  TextEditor text(msl);
  std::set<std::string_view> undefined;
  for (const FunctionConstant& constant : ReadFunctionConstants(text)) {
    const auto kept = std::ranges::find_if(overrides, [&](const Override& other) {
      return other.is_kept && other.value && other.slot.index == constant.index;
    });
    if (kept == overrides.end()) undefined.insert(constant.name);
    for (size_t word = 0; word < kAttributeWords; ++word)
      text.Edit(constant.attribute + word).clear();
    text.Edit(constant.attribute) =
        Concat("= ", kept == overrides.end() ? "{}" : Spell(*kept, constant.type));
  }
  // The stand-in's is_function_constant_defined always gives true.
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == "is_function_constant_defined" && undefined.contains(text[at + 2]))
      text.Edit(at).insert(0, "!");
  }
  return text.Text();
}

}  // namespace refract::runtime::metal_cpu
