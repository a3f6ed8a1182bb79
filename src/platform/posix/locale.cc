#include "platform/locale.h"

#include <clocale>
#include <new>

// The SDKs before macOS 15 declare newlocale only here.
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

namespace refract::platform {

PlainLocale::PlainLocale() {
  const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  if (plain == nullptr) throw std::bad_alloc();
  previous_ = uselocale(plain);
}

PlainLocale::~PlainLocale() { freelocale(uselocale(static_cast<locale_t>(previous_))); }

}  // namespace refract::platform
