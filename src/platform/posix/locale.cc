#include "platform/locale.h"

#include <clocale>
#include <new>

namespace refract::platform {

PlainLocale::PlainLocale() {
  const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  if (plain == nullptr) throw std::bad_alloc();
  previous_ = uselocale(plain);
}

PlainLocale::~PlainLocale() { freelocale(uselocale(static_cast<locale_t>(previous_))); }

}  // namespace refract::platform
