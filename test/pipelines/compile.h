#pragma once

#include <gmock/gmock.h>

#include <string_view>

#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {

inline Source Wgsl(std::string_view text) { return {Language::kWgsl, "shader.wgsl", text}; }

// Compiles WGSL that must give no message.
inline Result Build(std::string_view text, const Options& options = {}) {
  Result result = Compile(Wgsl(text), options);
  EXPECT_EQ(Messages(result), "");
  return result;
}

}  // namespace refract
