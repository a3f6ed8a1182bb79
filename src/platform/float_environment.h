#pragma once

#include <cfenv>

namespace refract::platform {

// Gives this thread IEEE 754's default arithmetic while the object lives. A host application may
// flush subnormals, enable traps or change the rounding mode, which would change the results of
// constant folding.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }

  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  std::fenv_t saved_{};
};

}  // namespace refract::platform
