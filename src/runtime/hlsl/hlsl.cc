#include "runtime/hlsl/hlsl.h"

#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "base/numbers.h"
#include "platform/process.h"
#include "runtime/hlsl/translation.h"
#include "runtime/kernel_slots.h"
#include "runtime/slots.h"
#include "runtime/vulkan/vulkan.h"

namespace refract::runtime {
namespace {

std::string FindDxc() {
  if (std::optional<std::string> path = platform::FindProgram("dxc")) return *std::move(path);
  throw DriverError("running HLSL needs 'dxc', which is not on the PATH");
}

// One entry point, as the Vulkan device runs it.
struct Translated {
  // Takes what FillSlots returned for the HLSL. DXC drops the resources that are not used.
  std::vector<Argument> ArgumentsFrom(const std::vector<FilledSlot>& slots) const {
    constexpr size_t kRowBytes = 16;
    std::vector<Argument> arguments;
    for (const Resource& resource : resources) {
      arguments.push_back(slots.at(resource.binding.value().binding).value);
      // A block's bytes become a constant buffer, which is a whole number of rows.
      if (auto* bytes = std::get_if<Bytes>(&arguments.back()))
        bytes->resize(RoundUp(bytes->size(), kRowBytes));
    }
    return arguments;
  }

  std::unique_ptr<Program> program;
  std::vector<Resource> resources;
};

// DXC takes one entry point at a time, so each becomes a Vulkan program when it is first needed.
class HlslProgram final : public Program {
 public:
  HlslProgram(Device& vulkan, std::string dxc, std::string code, Reflection reflection)
      : vulkan_(vulkan),
        dxc_(std::move(dxc)),
        code_(std::move(code)),
        reflection_(std::move(reflection)) {}

  void Dispatch(size_t entry_point, const Launch& launch) override {
    const Extent& limit = vulkan_.info().limits.workgroup_count;
    for (size_t axis = 0; axis < limit.size(); ++axis) {
      if (launch.workgroup_count[axis] > limit[axis])
        throw Unsupported("the launch has more workgroups than the device allows");
    }
    std::vector<FilledSlot> slots = FillSlots(reflection_.entry_points[entry_point], launch);
    RequireBuffersApart(slots);
    const Translated& translated = Translate(entry_point, TakeMacros(slots));
    Launch on_vulkan = launch;
    on_vulkan.arguments = translated.ArgumentsFrom(slots);
    translated.program->Dispatch(0, on_vulkan);
  }

  Drawing::Shader OnVulkan(const Drawing::Shader& shader, const Drawing& drawing) {
    const Translated& translated = Translate(shader.entry_point);
    const EntryPoint& entry_point = reflection_.entry_points[shader.entry_point];
    return {translated.program.get(), 0,
            translated.ArgumentsFrom(FillSlots(entry_point, shader, drawing))};
  }

 private:
  const Translated& Translate(size_t entry_point, const std::string& macros = "") {
    const std::lock_guard lock(mutex_);
    Translated& translated = translated_[{entry_point, macros}];
    if (translated.program) return translated;
    Result spirv = hlsl::Translate(dxc_, macros + code_, reflection_, entry_point, vulkan_.info());
    EntryPoint& entry = spirv.reflection.entry_points.at(0);
    entry.subgroup_size = reflection_.entry_points[entry_point].subgroup_size;  // DXC drops it.
    translated = {vulkan_.CreateProgram(spirv.code, spirv.reflection), entry.resources};
    return translated;
  }

  Device& vulkan_;
  std::string dxc_;
  std::string code_;
  Reflection reflection_;
  std::mutex mutex_;
  std::map<std::pair<size_t, std::string>, Translated> translated_;  // By entry point and macros.
};

// A storage texture that is only read is a sampled one in HLSL.
TextureDescription AlsoSampled(TextureDescription description) {
  if (description.usage == TextureDescription::Usage::kStorage)
    description.usage = TextureDescription::Usage::kSampledAndStorage;
  return description;
}

class HlslDevice final : public Device {
 public:
  explicit HlslDevice(const DeviceRequest& request)
      : dxc_(FindDxc()), vulkan_(OpenVulkan(request)), info_(vulkan_->info()) {
    info_.target = Target::kHlsl;
    info_.features.Remove(Feature::kAddresses);
    info_.features.Remove(Feature::kDescriptorIndexing);
    info_.features.Remove(Feature::kSubgroupMatrix);
    info_.features.Remove(Feature::kInt64Atomics);  // For Vulkan, DXC makes them of 32 bits.
  }

  const DeviceInfo& info() const override { return info_; }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override { return vulkan_->CreateBuffer(size); }

  std::unique_ptr<Program> CreateProgram(const std::string& code,
                                         const Reflection& reflection) override {
    return std::make_unique<HlslProgram>(*vulkan_, dxc_, code, reflection);
  }

  bool Supports(const TextureDescription& description) const override {
    return vulkan_->Supports(AlsoSampled(description));
  }

  std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) override {
    return vulkan_->CreateTexture(AlsoSampled(description));
  }

  void Draw(const Drawing& drawing) override {
    Drawing on_vulkan = drawing;
    for (Drawing::Shader* shader : {&on_vulkan.vertex, &on_vulkan.fragment}) {
      if (shader->program != nullptr)
        *shader = static_cast<HlslProgram*>(shader->program)->OnVulkan(*shader, drawing);
    }
    vulkan_->Draw(on_vulkan);
  }

  Ticket Submit() override { return vulkan_->Submit(); }
  bool IsDone(Ticket ticket) override { return vulkan_->IsDone(ticket); }
  void Wait(Ticket ticket) override { vulkan_->Wait(ticket); }
  Timestamp RecordTime() override { return vulkan_->RecordTime(); }
  void PrepareForExit(Shutdown what) override { vulkan_->PrepareForExit(what); }

 private:
  std::string dxc_;
  std::unique_ptr<Device> vulkan_;
  DeviceInfo info_;
};

}  // namespace

std::vector<std::string> ListHlslDevices() {
  FindDxc();
  return ListVulkanDevices();
}

std::unique_ptr<Device> OpenHlsl(const DeviceRequest& request) {
  return std::make_unique<HlslDevice>(request);
}

}  // namespace refract::runtime
