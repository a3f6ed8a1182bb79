#include "runtime/vulkan/vulkan.h"

#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/context.h"
#include "runtime/vulkan/drawing.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime {
namespace {

class VulkanDevice final : public Device {
 public:
  explicit VulkanDevice(const DeviceRequest& request)
      : context_(request), info_(context_.capabilities().Describe()) {}

  const DeviceInfo& info() const override { return info_; }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override {
    return std::make_unique<vulkan::DeviceBuffer>(context_, size);
  }

  std::unique_ptr<Program> CreateProgram(const std::string& code,
                                         const Reflection& reflection) override {
    return std::make_unique<vulkan::SpirvProgram>(context_, code, reflection);
  }

  bool Supports(const TextureDescription& description) const override {
    return vulkan::Supports(context_, description);
  }

  std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) override {
    if (description.dimension == TextureShape::Dimension::kBuffer) {
      return std::make_unique<vulkan::TexelBuffer>(*this, context_, description);
    }
    return std::make_unique<vulkan::DeviceTexture>(context_, description);
  }

  void Draw(const Drawing& drawing) override { vulkan::Draw(context_, drawing); }

  Ticket Submit() override { return context_.stream().Submit(); }
  bool IsDone(Ticket ticket) override { return context_.stream().IsDone(ticket); }
  void Wait(Ticket ticket) override { context_.stream().Wait(ticket); }

  Timestamp RecordTime() override {
    return context_.capabilities().has_timestamps() ? context_.stream().RecordTime()
                                                    : Device::RecordTime();
  }

 private:
  vulkan::Context context_;
  DeviceInfo info_;
};

}  // namespace

std::vector<std::string> ListVulkanDevices() {
  const vulkan::Instance instance(/*validate=*/false);
  return vulkan::DeviceNames(instance.PhysicalDevices());
}

std::unique_ptr<Device> OpenVulkan(const DeviceRequest& request) {
  return std::make_unique<VulkanDevice>(request);
}

}  // namespace refract::runtime
