#pragma once

#include "refract/compiler.h"

namespace refract {

// Once it is linked, WESL is WGSL, so all that follows the front end treats the two alike.
constexpr bool IsWgslOrWesl(Language language) {
  return language == Language::kWgsl || language == Language::kWesl;
}

}  // namespace refract
