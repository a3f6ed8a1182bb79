#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/device.h"
#include "runtime/gl/api.h"

namespace refract::runtime::gl {

struct Display {
  EGLDisplay handle = EGL_NO_DISPLAY;
  std::string name;
};

// The devices that have OpenGL 4.5, in EGL's order, which puts GPUs first.
const std::vector<Display>& FindDisplays();

// An OpenGL context. It is current only during a call of Use, so any thread can use it.
class Context {
 public:
  explicit Context(const Display& display);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  // Runs `action` with the context current. If OpenGL has reported an error by its end, throws a
  // DriverError that starts with `what`. Calls may nest.
  void Use(std::string_view what, const std::function<void()>& action);

  // These two are for use within an action.
  int64_t Integer(GLenum name) const;
  std::string_view Text(GLenum name) const;

  const Api& api = LoadApi();
  DeviceInfo info;

 private:
  EGLDisplay display_;
  EGLContext handle_;
  std::recursive_mutex mutex_;
  uint32_t depth_ = 0;
};

// An OpenGL object that is deleted with this.
class Owned {
 public:
  using Delete = void (*)(const Api& api, GLuint name);

  Owned(Context& context, Delete remove, GLuint object = 0)
      : name(object), context_(context), delete_(remove) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned();

  GLuint name;

 private:
  Context& context_;
  Delete delete_;
};

}  // namespace refract::runtime::gl
