#pragma once

#include <span>
#include <string>
#include <vector>

#include "frontend/spirv/context.h"

namespace refract::spirv_reader {

struct Entry {
  const Instruction* definition = nullptr;  // The OpEntryPoint.
  std::string name;                         // No other entry point has it.
  std::span<const Word> listed;             // The ids of the variables that it lists.
};

// Returns the entry point that the options name, or else all of them. It refuses a stage that we
// lack, so a module that has one compiles only for its other entry points, one at a time.
std::vector<Entry> ChooseEntries(const Context& context);

// Translates the entry points, and the functions that they call.
void ReadEntryPoints(Context& context, std::span<const Entry> entries);

}  // namespace refract::spirv_reader
