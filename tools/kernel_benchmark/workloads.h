#pragma once

#include <cstddef>
#include <span>

#include "tools/kernel_benchmark/session.h"

namespace refract::kernel_benchmark {

struct Workload {
  const char* name;
  // Adds its launches to the session, runs them once and says whether the results are right. Its
  // data is about `side` by `side` words, and `side` is a power of two from 256 up.
  bool (*prepare)(Session& session, size_t side);
};

std::span<const Workload> Workloads();

// Prepares a launch that does almost nothing, to measure the cost of launching.
bool PrepareLaunch(Session& session, size_t side);

}  // namespace refract::kernel_benchmark
