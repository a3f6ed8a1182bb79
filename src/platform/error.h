#pragma once

#include <cerrno>
#include <stdexcept>
#include <string_view>

namespace refract::platform {

// How everything in this folder fails: "cannot read 'a.wgsl': No such file or directory".
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws an Error that says "cannot ACTION 'SUBJECT'", and what the errno value `code` means.
[[noreturn]] void Fail(std::string_view action, std::string_view subject, int code = errno);

}  // namespace refract::platform
