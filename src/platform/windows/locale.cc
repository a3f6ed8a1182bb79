#include "platform/locale.h"

#include <locale.h>

#include <memory>
#include <string>

namespace refract::platform {
namespace {

struct Saved {
  int sharing;
  std::string name;
};

}  // namespace

// The old msvcrt.dll has no locales for threads, so there the whole process is affected meanwhile.
PlainLocale::PlainLocale() {
  const int sharing = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  previous_ = new Saved{sharing, setlocale(LC_NUMERIC, nullptr)};
  setlocale(LC_NUMERIC, "C");
}

PlainLocale::~PlainLocale() {
  const std::unique_ptr<Saved> saved(static_cast<Saved*>(previous_));
  setlocale(LC_NUMERIC, saved->name.c_str());
  if (saved->sharing != -1) _configthreadlocale(saved->sharing);
}

}  // namespace refract::platform
