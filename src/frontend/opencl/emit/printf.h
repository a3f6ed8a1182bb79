#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "ir/builder.h"

namespace refract::opencl {

// A call of printf appends a record to a hidden buffer: the index of its format among the module's
// strings, then its arguments. The host formats the records when the launch has ended.
// docs/hidden-arguments.md has the layout.
class Printf {
 public:
  explicit Printf(ir::Module& module) : module_(module) {}

  // Emits a call whose first argument is the format. Its result is 0, or -1 if the buffer is full.
  ir::Value Call(ir::Builder& builder, ir::Values arguments);

 private:
  void Declare(Span span);
  uint32_t IndexOf(const std::string& format);

  ir::Module& module_;
  ir::GlobalId buffer_;
  ir::FunctionId reserve_;
  std::map<std::string, uint32_t> indices_;
};

}  // namespace refract::opencl
