// How many invocations a launch has, and how they are grouped.
#pragma once

#include <optional>
#include <string_view>

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::host {

// What the user said of it. With nothing said, it is one workgroup.
struct Grid {
  std::optional<runtime::Extent> workgroups;
  std::optional<runtime::Extent> global;
  std::optional<runtime::Extent> local;
  std::optional<runtime::Extent> offset;
  uint32_t dimensions = 1;  // The most numbers that any of those was given.

  // Takes one of those four names, and "X[,Y[,Z]]". Throws a UsageError.
  void Set(std::string_view key, std::string_view numbers);
};

// A launch with no arguments yet. Where neither the grid nor the entry point gives the size of a
// workgroup, it picks one that divides the global size.
runtime::Launch PlanLaunch(const Grid& grid, const EntryPoint& entry_point,
                           const runtime::Limits& limits);

}  // namespace refract::host
