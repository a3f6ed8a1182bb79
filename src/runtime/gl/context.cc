#include "runtime/gl/context.h"

#include <absl/cleanup/cleanup.h>

#include <array>

#include "base/concat.h"

namespace refract::runtime::gl {
namespace {

std::string NameOfError(GLenum error) {
  switch (error) {
    case GL_INVALID_ENUM:
      return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE:
      return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION:
      return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
      return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY:
      return "GL_OUT_OF_MEMORY";
    default:
      return Concat("error ", error);
  }
}

// A display is shared by all that use its device, so it is never terminated.
std::vector<Display> OpenDisplays() {
  const Api& api = LoadApi();
  EGLint count = 0;
  api.eglQueryDevicesEXT(0, nullptr, &count);
  std::vector<EGLDeviceEXT> devices(count);
  if (count != 0) api.eglQueryDevicesEXT(count, devices.data(), &count);

  std::vector<Display> displays;
  for (EGLDeviceEXT device : devices) {
    Display display = {api.eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr)};
    if (api.eglInitialize(display.handle, nullptr, nullptr) == EGL_FALSE) continue;
    try {
      Context context(display);
      context.Use("asking for the device's name",
                  [&] { display.name = context.Text(GL_RENDERER); });
      displays.push_back(display);
    } catch (const Unsupported&) {
      continue;
    }
  }
  return displays;
}

}  // namespace

const std::vector<Display>& FindDisplays() {
  static const auto* const displays = new std::vector(OpenDisplays());
  return *displays;
}

Context::Context(const Display& display) : display_(display.handle) {
  // The default profile is the core one.
  constexpr auto kVersion =
      std::to_array<EGLint>({EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE});
  api.eglBindAPI(EGL_OPENGL_API);
  handle_ = api.eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
  if (handle_ == EGL_NO_CONTEXT) throw Unsupported("the device has no OpenGL 4.5");

  // These differ from WebGPU's rules by default, and no command changes them.
  Use("setting up the context", [&] {
    api.glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    api.glPixelStorei(GL_PACK_ALIGNMENT, 1);
    api.glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    api.glDisable(GL_DITHER);
    api.glEnable(GL_FRAMEBUFFER_SRGB);
    api.glEnable(GL_PROGRAM_POINT_SIZE);
    api.glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  });
}

Context::~Context() { api.eglDestroyContext(display_, handle_); }

void Context::Use(std::string_view what, const std::function<void()>& action) {
  const std::scoped_lock lock(mutex_);
  if (depth_ == 0) {
    api.eglBindAPI(EGL_OPENGL_API);
    if (api.eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, handle_) == EGL_FALSE) {
      throw DriverError(Concat("eglMakeCurrent gave error ", api.eglGetError()));
    }
  }
  ++depth_;
  const absl::Cleanup release = [&] {
    if (--depth_ != 0) return;
    api.glGetError();  // If the action threw, its error must not be blamed on the next one.
    api.eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  };

  action();
  const GLenum error = api.glGetError();
  if (error == GL_NO_ERROR) return;
  const std::string message = Concat(what, " gave ", NameOfError(error));
  if (error == GL_OUT_OF_MEMORY) throw OutOfMemory(message);
  throw DriverError(message);
}

int64_t Context::Integer(GLenum name) const {
  GLint64 value = 0;
  api.glGetInteger64v(name, &value);
  return value;
}

std::string_view Context::Text(GLenum name) const {
  return reinterpret_cast<const char*>(api.glGetString(name));
}

Owned::~Owned() {
  try {
    context_.Use("deleting an object", [&] { delete_(context_.api, name); });
  } catch (const DriverError&) {
    return;  // The context is lost, and the object goes with it.
  }
}

}  // namespace refract::runtime::gl
