#include "runtime/opencl/opencl.h"

#include "runtime/opencl/buffer.h"
#include "runtime/opencl/context.h"
#include "runtime/opencl/devices.h"
#include "runtime/opencl/program.h"
#include "runtime/opencl/texture.h"

namespace refract::runtime {
namespace {

class OpenClDevice final : public Device {
 public:
  explicit OpenClDevice(const DeviceRequest& request)
      : context_(request), info_(opencl::Describe(context_.api, context_.device)) {}

  const DeviceInfo& info() const override { return info_; }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override {
    return std::make_unique<opencl::DeviceBuffer>(context_, size);
  }

  std::unique_ptr<Program> CreateProgram(const std::string& code,
                                         const Reflection& reflection) override {
    return std::make_unique<opencl::SourceProgram>(context_, code, reflection);
  }

  bool Supports(const TextureDescription& description) const override {
    return opencl::Supports(context_, description);
  }

  std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) override {
    return std::make_unique<opencl::DeviceTexture>(context_, description);
  }

 private:
  opencl::Context context_;
  DeviceInfo info_;
};

}  // namespace

std::vector<std::string> ListOpenClDevices() {
  const opencl::Api api = opencl::LoadApi();
  return opencl::DeviceNames(api, opencl::FindDevices(api));
}

std::unique_ptr<Device> OpenOpenCl(const DeviceRequest& request) {
  return std::make_unique<OpenClDevice>(request);
}

}  // namespace refract::runtime
