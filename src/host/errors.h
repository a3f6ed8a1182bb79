#pragma once

#include <stdexcept>

namespace refract::host {

// A request that is malformed or does not fit the program, such as a bad value or an unknown name.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace refract::host
