#pragma once

namespace refract::platform {

// While this object lives, the C library formats numbers on this thread as in the "C" locale,
// whatever locale the host application has chosen.
class PlainLocale {
 public:
  PlainLocale();
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale();

 private:
  void* previous_;  // The system's handle of the thread's own locale.
};

}  // namespace refract::platform
