#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/budget.h"
#include "frontend/spirv/annotations.h"
#include "frontend/spirv/layouts.h"
#include "frontend/spirv/listing.h"
#include "frontend/spirv/types.h"
#include "frontend/spirv/variables.h"
#include "ir/module.h"

namespace refract::spirv_reader {

// A function, as it was translated for one set of resources.
struct Instance {
  FunctionId id;
  bool may_kill = false;  // It may end the invocation, so its caller must test Context::killed.
};

// All that is known about the module that is being read.
struct Context {
  Context(const Source& source, const Options& given, SourceSet& sources, ir::Module& result)
      : options(given), module(result), listing(source, sources), constants(listing.all().size()) {}
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  // Counts work that a short module can multiply.
  void Spend(uint64_t amount, const Instruction& at) { steps.Spend(amount, at.span); }
  // An empty text gives no name.
  Name NameFor(const std::string& text) {
    return text.empty() ? Name() : module.names.Intern(text);
  }

  const Options& options;
  ir::Module& module;
  Listing listing;
  Annotations annotations;
  TypeTable types{*this};
  Layouts layouts{*this};
  Variables variables{*this};
  std::vector<Value> constants;  // By the index of the instruction.
  Value workgroup_size;          // The constant that is decorated as that built-in.
  bool tests_for_nan = false;    // Some function looks for NaNs or infinities.

  // The host's values by SpecId, once a constant has asked for them.
  std::optional<std::map<Word, double>> specializations;

  std::map<std::vector<uint32_t>, Instance> instances;  // By function and resources.
  std::set<Word> open_functions;                        // Those that are being translated.
  uint32_t nesting = 0;
  GlobalId killed;                        // A private bool, once a function needs it.
  std::map<TypeId, FunctionId> inverses;  // The function that inverts each type of matrix.
  Budget steps{spirv_limits::kMaxSteps, "reading the module takes more steps"};
};

}  // namespace refract::spirv_reader
