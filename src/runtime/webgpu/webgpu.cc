#include "runtime/webgpu/webgpu.h"

#include "runtime/webgpu/buffer.h"
#include "runtime/webgpu/drawing.h"
#include "runtime/webgpu/program.h"
#include "runtime/webgpu/texture.h"

namespace refract::runtime {
namespace {

class WebGpuDevice final : public Device {
 public:
  explicit WebGpuDevice(const DeviceRequest& request) : context_(request) {}

  const DeviceInfo& info() const override { return context_.info(); }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override {
    return std::make_unique<webgpu::DeviceBuffer>(context_, size);
  }

  std::unique_ptr<Program> CreateProgram(const std::string& code,
                                         const Reflection& reflection) override {
    return std::make_unique<webgpu::WgslProgram>(context_, code, reflection);
  }

  bool Supports(const TextureDescription& description) const override {
    try {
      const webgpu::DeviceTexture trial(context_, description);
      return true;
    } catch (const Unsupported&) {
      return false;
    }
  }

  std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) override {
    return std::make_unique<webgpu::DeviceTexture>(context_, description);
  }

  void Draw(const Drawing& drawing) override { webgpu::Draw(context_, drawing); }

 private:
  webgpu::Context context_;
};

}  // namespace

std::vector<std::string> ListWebGpuDevices() { return webgpu::ListAdapters(); }

std::unique_ptr<Device> OpenWebGpu(const DeviceRequest& request) {
  return std::make_unique<WebGpuDevice>(request);
}

}  // namespace refract::runtime
