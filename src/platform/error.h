// This folder wraps the operating system: files, processes, threads, stacks and shared libraries.
// Each header stands alone; files.h and process.h are the most used. The headers name no
// system's types. Paths and other text are UTF-8. windows/ implements the headers for Windows,
// posix/ what Linux and macOS share, and linux/ and macos/ the rest.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace refract::platform {

// The exception that this folder throws, with a message such as "cannot read 'a.wgsl': No such file
// or directory".
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws an Error that says "cannot ACTION 'SUBJECT'", and what the errno value `code` means.
[[noreturn]] void Fail(std::string_view action, std::string_view subject, int code = errno);
[[noreturn]] void Fail(std::string_view action, std::string_view subject, std::error_code code);

}  // namespace refract::platform
