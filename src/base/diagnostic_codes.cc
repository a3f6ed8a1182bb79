#include <array>
#include <cstddef>

#include "refract/diagnostic.h"

namespace refract {
namespace {

// In the order of enum DiagnosticCode. Hosts compare against these names, so they never change.
constexpr auto kCodeNames = std::to_array<std::string_view>({
    "invalid_program",
    "syntax",
    "unresolved_name",
    "duplicate_name",
    "type_mismatch",
    "constant_evaluation",
    "uniformity",
    "extension_not_enabled",
    "missing_include",
    "clang_warning",
    "link",
    "invalid_object",
    "limit",
    "missing_feature",
    "needs_addresses",
    "target_version",
    "unsupported",
    "missing_entry_point",
    "override_without_value",
    "invalid_override",
    "invalid_binding",
    "invalid_options",
    "ignored_option",
    "work_budget",
    "cancelled",
    "unavailable",
    "invalid_output",
    "internal_error",
    "out_of_memory",
});
static_assert(kCodeNames.size() == static_cast<size_t>(DiagnosticCode::kOutOfMemory) + 1);

}  // namespace

std::string_view CodeName(DiagnosticCode code) {
  const auto index = static_cast<size_t>(code);
  return index < kCodeNames.size() ? kCodeNames[index] : "";
}

}  // namespace refract
