#include "passes/workarounds/workaround.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "passes/workarounds/direct3d_rows.h"
#include "passes/workarounds/gl_rows.h"
#include "passes/workarounds/metal_rows.h"
#include "passes/workarounds/opencl_rows.h"
#include "passes/workarounds/vulkan_rows.h"
#include "passes/workarounds/webgpu_rows.h"

namespace refract::workarounds {
namespace {

// The name that stands for every row.
constexpr std::string_view kAll = "all";

bool HasFault(TargetDriver driver, const FaultyDriver& faulty) {
  if (driver.kind != faulty.driver) return false;
  if (driver.major_version == 0) return true;
  const DriverVersion version = {driver.major_version, driver.minor_version};
  return version >= faulty.since &&
         (faulty.fixed_in == DriverVersion() || version < faulty.fixed_in);
}

bool IsOnByDefault(const Workaround& row, TargetDriver driver) {
  if (row.also_for == AlsoFor::kEveryDriver) {
    return driver.kind == Driver::kAny || std::ranges::count(row.spared, driver.kind) == 0;
  }
  if (driver.kind == Driver::kAny) return row.also_for == AlsoFor::kUnnamedDriver;
  return std::ranges::any_of(row.drivers,
                             [&](const FaultyDriver& faulty) { return HasFault(driver, faulty); });
}

}  // namespace

std::span<const Workaround* const> AllRows() {
  // The list is never destroyed, because a program may still compile while it exits.
  static const auto* const rows = [] {
    auto* all = new std::vector<const Workaround*>(kVulkanRows);
    all->insert(all->end(), kMetalRows);
    all->insert(all->end(), kDirect3dRows);
    all->insert(all->end(), kOpenClRows);
    all->insert(all->end(), kGlRows);
    all->insert(all->end(), kWebGpuRows);
    return all;
  }();
  return *rows;
}

bool IsOn(const Workaround& row, const Options& options) {
  const Target target = options.target == Target::kSpirvAssembly ? Target::kSpirv : options.target;
  if (row.target != target) return false;
  bool is_on = IsOnByDefault(row, options.driver);
  for (const WorkaroundChoice& choice : options.workarounds) {
    if (choice.name == row.name || choice.name == kAll) is_on = choice.is_on;
  }
  return is_on;
}

std::string FindUnknownName(std::span<const WorkaroundChoice> choices) {
  for (const WorkaroundChoice& choice : choices) {
    const auto is_chosen = [&](const Workaround* row) { return row->name == choice.name; };
    if (choice.name == kAll || std::ranges::any_of(AllRows(), is_chosen)) continue;
    std::string message = Concat("unknown workaround '", choice.name, "'; there are: ", kAll);
    for (const Workaround* row : AllRows()) Append(message, ", ", row->name);
    return message;
  }
  return {};
}

}  // namespace refract::workarounds
