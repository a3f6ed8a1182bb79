#include "runtime/gl/gl.h"

#include "runtime/gl/buffer.h"
#include "runtime/gl/capabilities.h"
#include "runtime/gl/drawing.h"
#include "runtime/gl/program.h"
#include "runtime/gl/texture.h"

namespace refract::runtime {
namespace {

class GlDevice final : public Device {
 public:
  explicit GlDevice(const DeviceRequest& request)
      : context_(gl::FindDisplays()[ChooseDevice(ListGlDevices(), request)]) {
    context_.info = gl::Describe(context_);
  }

  const DeviceInfo& info() const override { return context_.info; }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override {
    return std::make_unique<gl::DeviceBuffer>(context_, size);
  }
  std::unique_ptr<Program> CreateProgram(const std::string& code,
                                         const Reflection& reflection) override {
    auto program = std::make_unique<gl::GlslProgram>(context_);
    program->Add(code, reflection);
    return program;
  }
  bool Supports(const TextureDescription& description) const override {
    return gl::Supports(context_, description);
  }
  std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) override {
    return std::make_unique<gl::DeviceTexture>(context_, description);
  }
  void Draw(const Drawing& drawing) override { gl::Draw(context_, drawing); }

 private:
  mutable gl::Context context_;  // Even a query makes it current.
};

}  // namespace

std::vector<std::string> ListGlDevices() {
  std::vector<std::string> names;
  for (const gl::Display& display : gl::FindDisplays()) names.push_back(display.name);
  return names;
}

std::unique_ptr<Device> OpenGl(const DeviceRequest& request) {
  return std::make_unique<GlDevice>(request);
}

}  // namespace refract::runtime
