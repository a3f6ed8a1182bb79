#pragma once

#include <stdexcept>

namespace refract::host {

// What was asked for makes no sense, or does not fit the program: a bad value, an unknown name.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace refract::host
