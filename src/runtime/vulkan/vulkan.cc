#include "runtime/vulkan/vulkan.h"

#include <utility>

#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/context.h"
#include "runtime/vulkan/drawing.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime {
namespace {

class VulkanDevice final : public Device {
 public:
  explicit VulkanDevice(const DeviceRequest& request) : context_(request) {}

  const DeviceInfo& info() const override { return context_.info(); }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override {
    return std::make_unique<vulkan::DeviceBuffer>(context_, size);
  }

  std::unique_ptr<Buffer> WrapHostMemory(std::span<std::byte> bytes) override {
    if (!info().shares_host_memory || bytes.size() > info().limits.allocation_size) return nullptr;
    vulkan::Region region = vulkan::ImportBuffer(context_, bytes);
    if (!region) return nullptr;
    return std::make_unique<vulkan::DeviceBuffer>(context_, bytes.size(), std::move(region),
                                                  /*is_imported=*/true);
  }

  std::unique_ptr<Buffer> CreateShadowedBuffer(size_t size) override {
    try {
      return std::make_unique<vulkan::DeviceBuffer>(context_, size, context_.AllocateShadowed(size),
                                                    /*is_imported=*/false);
    } catch (const OutOfMemory&) {
      return nullptr;
    }
  }

  std::shared_ptr<std::byte> AllocatePinned(size_t size) override {
    try {
      return context_.pinned_memory().Add(context_.AllocateOnHost(size), size);
    } catch (const OutOfMemory&) {
      return nullptr;
    }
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
    const bool has_clock = context_.capabilities().timestamp_bits() != 0 && context_.HasDriver();
    return has_clock ? context_.stream().RecordTime() : Device::RecordTime();
  }

  void PrepareForExit(Shutdown what) override { context_.PrepareForExit(what); }

 private:
  vulkan::Context context_;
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
