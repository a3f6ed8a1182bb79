#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/kernel_benchmark/session.h"

namespace refract::kernel_benchmark {

using Sessions = std::vector<std::unique_ptr<Session>>;

// The `main` of a benchmark. It opens sessions from the files on the command line, runs every
// workload in each, checks the results, and prints a table of the times.
int Compare(int argc, char** argv, const std::string& description,
            Sessions (*open)(const std::vector<std::string>& files));

}  // namespace refract::kernel_benchmark
