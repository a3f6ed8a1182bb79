// This folder holds the table of driver faults that we work round, and the passes that do so. Start
// here, then read a row in vulkan_rows.h. Passes for a single text target are in its back end.
//
// A workaround is one row and one pass. The row is in its target's *_rows.h, and the target's
// pipeline lists the pass with IfOn<row> as its condition. docs/workarounds.md is generated from
// the rows.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/build_kind.h"
#include "ir/module.h"
#include "refract/options.h"

namespace refract::workarounds {

using Driver = TargetDriver::Kind;

struct DriverVersion {
  uint32_t major_version = 0;
  uint32_t minor_version = 0;
  friend constexpr auto operator<=>(DriverVersion, DriverVersion) = default;
};

// The range of a driver's versions that have a fault. An unknown version is assumed to have it.
struct FaultyDriver {
  Driver driver = Driver::kAny;  // kAny marks an unused element of a row's list.
  DriverVersion since;           // Zero if no good earlier version is known.
  DriverVersion fixed_in;        // Zero if no good later version is known.
};

// Says who else gets a workaround, besides the drivers that are known to have the fault.
enum class AlsoFor : uint8_t {
  kNobody,         // The remedy is slow, or needs help from the host.
  kUnnamedDriver,  // The remedy is cheap, so it is on when the options name no driver.
  kEveryDriver,    // The fault is widespread, or nobody knows which drivers have it.
};

// Markdown for the table in the docs. A test writes that, so a small build keeps none of the text.
struct DroppedText {
  // NOLINTNEXTLINE(google-explicit-constructor): a row gives the same literal in every build.
  constexpr DroppedText(const char* /*text*/) {}
};
using Markdown = std::conditional_t<kShadersOnly, DroppedText, std::string_view>;

struct Workaround {
  std::string_view name;  // As `--workarounds` takes it; unique among all targets.
  Target target = Target::kSpirv;
  std::array<FaultyDriver, 4> drivers;
  AlsoFor also_for = AlsoFor::kNobody;
  std::array<Driver, 2> spared = {};  // Exceptions to kEveryDriver. kAny marks an unused element.
  Markdown fault;
  Markdown evidence;
  Markdown remedy;
};

// Every target's rows.
std::span<const Workaround* const> AllRows();

// Whether output that is compiled with these options gets the workaround.
bool IsOn(const Workaround& row, const Options& options);

// The condition of a workaround's step in a pipeline.
template <const Workaround& kRow>
bool IfOn(const ir::Module& /*module*/, const Options& options) {
  return IsOn(kRow, options);
}

// Returns an error message if one of the choices names no row, and otherwise an empty string.
std::string FindUnknownName(std::span<const WorkaroundChoice> choices);

}  // namespace refract::workarounds
