#pragma once

#include <string_view>
#include <vector>

#include "base/span.h"
#include "frontend/opencl/library/archive.h"
#include "ir/module.h"

namespace refract::opencl_library {

// Copies functions from the archive into a module, each at most once. It parses only the functions
// that are asked for, and their callees.
class Importer {
 public:
  Importer(ir::Module& module, Archive archive)
      : module_(module), archive_(archive), imported_(archive.size()) {}

  // Returns no id if the archive lacks the function. The added code is located at `span`, the first
  // call that needs it.
  ir::FunctionId Import(std::string_view name, Span span);
  bool HasImported(ir::FunctionId function) const;

 private:
  // Returns the archive's size if there is no such function.
  size_t IndexOf(std::string_view name) const;
  // Lists a function and all that it calls, callees first.
  void Collect(size_t index, std::vector<size_t>& order) const;

  ir::Module& module_;
  Archive archive_;
  std::vector<ir::FunctionId> imported_;  // By index in the archive.
};

}  // namespace refract::opencl_library
