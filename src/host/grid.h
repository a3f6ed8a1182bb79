// How many invocations a launch has, and how they are grouped.
#pragma once

#include <optional>
#include <string_view>

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::host {

// The sizes that the user gave. If none is given, the launch has one workgroup.
struct Grid {
  std::optional<runtime::Extent> workgroups;
  std::optional<runtime::Extent> global;
  std::optional<runtime::Extent> local;
  std::optional<runtime::Extent> offset;
  uint32_t dimensions = 1;  // The most numbers given for any of the four fields above.

  // Sets the field that `key` names from "X[,Y[,Z]]". Throws a UsageError.
  void Set(std::string_view key, std::string_view numbers);
};

// Returns a launch that has no arguments yet. If neither the grid nor the entry point gives a
// workgroup size, picks one that divides the global size.
runtime::Launch PlanLaunch(const Grid& grid, const EntryPoint& entry_point,
                           const runtime::Limits& limits);

}  // namespace refract::host
