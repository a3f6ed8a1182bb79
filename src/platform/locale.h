#pragma once

#include <clocale>

namespace refract::platform {

// While this object lives, the C library formats numbers on this thread as in the "C" locale,
// whatever locale the host application has chosen.
class PlainLocale {
 public:
  PlainLocale() = default;
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale() {
    uselocale(previous_);
    freelocale(plain_);
  }

 private:
  locale_t plain_ = newlocale(LC_ALL_MASK, "C", nullptr);
  locale_t previous_ = uselocale(plain_);
};

}  // namespace refract::platform
