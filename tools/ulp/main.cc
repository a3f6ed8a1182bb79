// This folder is refract-ulp. It prints the worst error of each of OpenCL C's maths builtins on a
// driver, as a Markdown table, and exits with 1 if one exceeds the specification's bound. Start at
// Measure below; functions.cc lists the builtins.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include "evaluate.h"
#include "judge.h"
#include "runtime/drivers/drivers.h"

namespace refract::ulp {
namespace {

struct Request {
  std::string driver = "vulkan";
  std::vector<std::string> functions, types;  // Empty means all.
  size_t samples = 20000;
};

struct Column {
  Format format;
  bool flushes;
};

bool IsChosen(const std::vector<std::string>& chosen, std::string_view name) {
  return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
}

std::vector<Column> ChooseColumns(runtime::Device& device, const Request& request) {
  std::vector<Column> columns;
  for (const Format& format : kFormats) {
    if (!IsChosen(request.types, format.name)) continue;
    if (format.feature && !device.info().features.Has(*format.feature)) continue;
    const Sample halving = {.x = format.smallest_normal(), .y = 0.5};
    columns.push_back({format, Evaluate(device, format, "x * y", {&halving, 1})[0] == 0});
  }
  if (columns.empty()) throw std::runtime_error("the device has none of those types");
  return columns;
}

// Prints a cell, and returns whether it is within the bound.
bool Measure(runtime::Device& device, const Function& function, const Column& column,
             size_t count) {
  const Format& format = column.format;
  if (function.Bound(format) == kNoSuchOverload) {
    std::printf(" |");
    return true;
  }
  const std::vector<Sample> samples = ChooseSamples(function, format, count);
  const WorstError worst = FindWorstError(function, format, column.flushes, samples,
                                          Evaluate(device, format, function.expression, samples));
  std::printf(worst.ulp < 1e4 ? " %.2f" : " %.0e", worst.ulp);
  const bool within = worst.ulp <= function.Bound(format);
  if (!within) {
    std::printf(" FAILS: x=%a y=%a z=%a n=%d gives %a, not %a", worst.sample.x, worst.sample.y,
                worst.sample.z, worst.sample.n, worst.result, worst.expected);
  }
  std::printf(" |");
  return within;
}

bool PrintTable(const Request& request) {
  const auto device = runtime::FindDriver(request.driver)->open({});
  const std::vector<Column> columns = ChooseColumns(*device, request);
  std::printf("%s\n\n| Builtin | Bound in float |", device->info().name.c_str());
  for (const Column& column : columns) {
    std::printf(" %s%s |", std::string(column.format.name).c_str(),
                column.flushes ? " (flushed)" : "");
  }
  std::printf("\n|---|---|");
  for (size_t i = 0; i < columns.size(); ++i) std::printf("---|");

  bool within = true;
  for (const Function& function : Functions()) {
    if (!IsChosen(request.functions, function.name)) continue;
    std::printf("\n| `%s` | ", std::string(function.name).c_str());
    if (function.float_bound == kUnbounded) {
      std::printf("none |");
    } else {
      std::printf("%g |", function.float_bound);
    }
    for (const Column& column : columns)
      within &= Measure(*device, function, column, request.samples);
    std::fflush(stdout);
  }
  std::printf("\n");
  return within;
}

template <typename Table>
auto OneOf(const Table& table) {
  std::vector<std::string> names;
  for (const auto& row : table) names.emplace_back(row.name);
  return CLI::IsMember(names);
}

}  // namespace
}  // namespace refract::ulp

int main(int argc, char** argv) {
  using namespace refract::ulp;
  Request request;
  CLI::App app("Measures the worst error of OpenCL C's maths builtins, in ulp, against MPFR.");
  app.option_defaults()->always_capture_default();
  app.add_option("functions", request.functions, "Builtins; by default all")
      ->check(OneOf(Functions()));
  app.add_option("--driver", request.driver)->check(OneOf(refract::runtime::Drivers()));
  app.add_option("--type", request.types, "By default all that the device has")
      ->allow_extra_args(false)
      ->check(OneOf(kFormats));
  app.add_option("--samples", request.samples, "For each builtin and type, besides special values")
      ->check(CLI::Range(0, 2000000));
  CLI11_PARSE(app, argc, argv);
  try {
    return PrintTable(request) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 3;
  }
}
