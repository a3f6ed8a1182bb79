// To refuse a call, the driver throws an Error. The wrapper in entry.h turns that into an error
// code.
#pragma once

#include <CL/cl.h>

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/concat.h"

namespace refract::icd {

class Error : public std::runtime_error {
 public:
  Error(cl_int code, const std::string& reason, void* handle = nullptr)
      : std::runtime_error(reason), code_(code), handle_(handle) {}

  cl_int code() const { return code_; }
  // An object that the call returns even though it failed. Only clLinkProgram does that.
  void* handle() const { return handle_; }

 private:
  cl_int code_;
  void* handle_;
};

template <typename... Pieces>
[[noreturn]] void Fail(cl_int code, const Pieces&... reason) {
  throw Error(code, Concat(reason...));
}

template <typename... Pieces>
void Require(bool condition, cl_int code, const Pieces&... reason_if_not) {
  if (!condition) Fail(code, reason_if_not...);
}

// Writes a line to standard error, if REFRACT_LOG is set.
void Log(std::string_view message);

// Logs why `action` failed, and gives the code that stands for the exception.
cl_int Report(std::string_view action, const std::exception& exception) noexcept;

}  // namespace refract::icd
