#pragma once

#include <string>

#include "refract/reflection.h"

namespace refract {

// What a back end gives.
struct Output {
  std::string code;
  Reflection reflection;
};

}  // namespace refract
