#pragma once

#include <cstdint>
#include <string>

#include "runtime/device.h"

namespace refract::runtime {

// A driver stopped a program for a fault of the program's own, such as undefined behaviour.
class Trapped : public DriverError {
 public:
  // `place` completes the message, and says in words what `line` says.
  Trapped(Stage stage, const std::string& cause, uint32_t line = 0, const std::string& place = {})
      : DriverError(cause + place), stage_(stage), cause_(cause), line_(line) {}

  Stage stage() const { return stage_; }
  const std::string& cause() const { return cause_; }
  // The line of the compiled code, or 0 if it is not known.
  uint32_t line() const { return line_; }

 private:
  Stage stage_;
  std::string cause_;
  uint32_t line_;
};

}  // namespace refract::runtime
