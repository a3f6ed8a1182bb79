// Runs a kernel in a forked process, so that nothing it does can bring its caller down.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace refract::runtime::metal_cpu {

struct Trap {
  std::string what;
  std::string file;  // Empty if the place is not known.
  uint32_t line = 0;
  std::optional<uintptr_t> faulting_address;
};

// Gives the trap that stopped the work, if one did. Only what the work writes to GuardedMemory
// outlives it.
std::optional<Trap> RunInChildProcess(const std::function<void()>& work);

// Stops the work that RunInChildProcess is running, and reports a trap. `file` may be null.
[[noreturn]] void RaiseTrap(const char* what, const char* file = nullptr, uint32_t line = 0);

}  // namespace refract::runtime::metal_cpu
