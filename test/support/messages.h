#pragma once

#include <string>

#include "refract/compiler.h"

namespace refract {

inline std::string Messages(const Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += Format(diagnostic);
  return text;
}

}  // namespace refract
