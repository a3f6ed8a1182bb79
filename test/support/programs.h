#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/process.h"

namespace refract {

// Names the emulator without which a program of this build cannot start another, as under qemu.
inline std::optional<std::string> Emulator() {
  return platform::GetEnvironmentVariable("REFRACT_TEST_EMULATOR");
}

// Like platform::RunProcess, for a program that this build made.
inline platform::ProcessResult RunBuiltProgram(std::vector<std::string> words,
                                               double limit_in_seconds) {
  if (Emulator()) words.insert(words.begin(), *Emulator());
  return platform::RunProcess(words, limit_in_seconds);
}

}  // namespace refract
