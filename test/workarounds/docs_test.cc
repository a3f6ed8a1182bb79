// The tables in docs/workarounds.md are generated from the rows. `--update` rewrites them.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "passes/workarounds/workaround.h"
#include "platform/files.h"

namespace refract::workarounds {
namespace {

constexpr const char* kPage = "../../docs/workarounds.md";
constexpr std::string_view kMarker = "<!-- The rest of this page is generated. -->\n";

std::string_view NameOf(Driver driver) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"", "any named as `kOther`", "AMD", "AMD's Mesa", "Apple", "Arm", "Imagination", "Intel",
       "Intel's Mesa", "lavapipe", "MoltenVK", "NVIDIA", "PoCL", "Qualcomm", "Samsung",
       "SwiftShader", "wgpu"});
  static_assert(kNames.size() == static_cast<size_t>(Driver::kWgpu) + 1);
  return kNames.at(static_cast<size_t>(driver));
}

std::string Describe(std::string_view word, DriverVersion version) {
  if (version == DriverVersion()) return {};
  return Concat(' ', word, ' ', version.major_version, '.', version.minor_version);
}

std::string DescribeDrivers(const Workaround& row) {
  if (row.also_for == AlsoFor::kEveryDriver) {
    const auto [first, second] = row.spared;
    if (first == Driver::kAny) return "all";
    return Concat("all but ", NameOf(first), second == Driver::kAny ? "" : " and ", NameOf(second));
  }
  std::string text;
  for (const FaultyDriver& faulty : row.drivers) {
    if (faulty.driver == Driver::kAny) continue;
    Append(text, text.empty() ? "" : ", ", NameOf(faulty.driver), Describe("from", faulty.since),
           Describe("before", faulty.fixed_in));
  }
  return text;
}

std::string Tables() {
  constexpr auto kTargets =
      std::to_array<std::pair<Target, std::string_view>>({{Target::kSpirv, "Vulkan"},
                                                          {Target::kMsl, "Metal"},
                                                          {Target::kHlsl, "Direct3D"},
                                                          {Target::kOpenCl, "OpenCL"},
                                                          {Target::kGlsl, "OpenGL"},
                                                          {Target::kWgsl, "WebGPU"}});
  std::string text;
  for (const auto& [target, title] : kTargets) {
    Append(text, "\n## ", title, "\n\n",
           "| Name | Drivers | With no driver named | Fault | Evidence | What Refract does |\n",
           "|---|---|---|---|---|---|\n");
    for (const Workaround* row : AllRows()) {
      if (row->target != target) continue;
      Append(text, "| `", row->name, "` | ", DescribeDrivers(*row), " | ",
             row->also_for == AlsoFor::kNobody ? "off" : "on", " | ", row->fault, " | ",
             row->evidence, " | ", row->remedy, " |\n");
    }
  }
  return text;
}

TEST(WorkaroundDocs, MatchTheRows) {
  const std::string page = platform::ReadFile(kPage);
  const size_t marker = page.find(kMarker);
  ASSERT_NE(marker, std::string::npos);
  const std::string fresh = page.substr(0, marker + kMarker.size()) + Tables();
  const std::vector<std::string> arguments = testing::internal::GetArgvs();
  if (std::ranges::count(arguments, "--update") != 0) {
    platform::ReplaceFile(kPage, fresh);
  } else {
    EXPECT_EQ(page, fresh) << "run this program in test/workarounds with --update";
  }
}

}  // namespace
}  // namespace refract::workarounds
