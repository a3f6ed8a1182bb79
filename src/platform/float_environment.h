#pragma once

#include <cfenv>

// MinGW's FE_DFL_ENV resets only the x87 unit, and doubles are computed by SSE.
#if defined(__MINGW32__) && defined(__SSE__)
#define REFRACT_RESETS_SSE
#include <xmmintrin.h>
#endif

namespace refract::platform {

// Gives this thread IEEE 754's default arithmetic while the object lives. A host application may
// flush subnormals, enable traps or change the rounding mode, which would change the results of
// constant folding.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
#ifdef REFRACT_RESETS_SSE
    _mm_setcsr(_MM_MASK_MASK);
#endif
  }
  ~DefaultFloatEnvironment() {
    std::fesetenv(&saved_);
#ifdef REFRACT_RESETS_SSE
    _mm_setcsr(saved_sse_);
#endif
  }

  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

 private:
  std::fenv_t saved_{};
#ifdef REFRACT_RESETS_SSE
  unsigned saved_sse_ = _mm_getcsr();
#endif
};

}  // namespace refract::platform
