#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/gl/context.h"

namespace refract::runtime::gl {

// Such as "#version 310 es\n".
std::string VersionLine(uint32_t version);

bool TryCompile(Context& context, Stage stage, std::string_view code);

// The compiled code of one entry point.
class Shader {
 public:
  // Throws Unsupported if the code needs more than the device has.
  Shader(Context& context, std::string_view code, Reflection reflection);

  GLuint name() const { return object_.name; }
  const Reflection& reflection() const { return reflection_; }
  const EntryPoint& entry_point() const { return reflection_.entry_points.front(); }
  const GlslRequirements& glsl() const { return reflection_.glsl; }

 private:
  Reflection reflection_;
  Owned object_;
};

// An OpenGL program: a compute shader, or the two stages of a draw.
class Pipeline {
 public:
  Pipeline(Context& context, std::span<const Shader* const> shaders);

  GLuint name() const { return object_.name; }

 private:
  Owned object_;
};

}  // namespace refract::runtime::gl
