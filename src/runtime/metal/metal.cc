#include "runtime/metal/metal.h"

#include <utility>

#include "runtime/metal/buffer.h"
#include "runtime/metal/capabilities.h"
#include "runtime/metal/context.h"
#include "runtime/metal/drawing.h"
#include "runtime/metal/program.h"
#include "runtime/metal/texture.h"

namespace refract::runtime {
namespace {

class MetalDevice final : public Device {
 public:
  explicit MetalDevice(objc::Ref<mtl::Device> device) : context_(std::move(device)) {}

  const DeviceInfo& info() const override { return context_.info(); }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override {
    return std::make_unique<metal::DeviceBuffer>(context_, size);
  }

  std::unique_ptr<Program> CreateProgram(const std::string& code,
                                         const Reflection& reflection) override {
    return std::make_unique<metal::MslProgram>(context_, code, reflection);
  }

  bool Supports(const TextureDescription& description) const override {
    return metal::Supports(context_, description);
  }

  std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) override {
    return metal::CreateTexture(*this, context_, description);
  }

  void Draw(const Drawing& drawing) override { metal::Draw(*this, context_, drawing); }

  Ticket Submit() override { return context_.stream().Submit(); }
  bool IsDone(Ticket ticket) override { return context_.stream().IsDone(ticket); }
  void Wait(Ticket ticket) override { context_.stream().Wait(ticket); }
  Timestamp RecordTime() override { return context_.stream().RecordTime(); }

 private:
  metal::Context context_;
};

}  // namespace

std::vector<std::string> ListMetalDevices() { return metal::NamesOf(metal::FindDevices()); }

std::unique_ptr<Device> OpenMetal(const DeviceRequest& request) {
  const std::vector<objc::Ref<mtl::Device>> devices = metal::FindDevices();
  return std::make_unique<MetalDevice>(devices[ChooseDevice(metal::NamesOf(devices), request)]);
}

}  // namespace refract::runtime
