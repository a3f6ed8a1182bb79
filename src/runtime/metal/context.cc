#include "runtime/metal/context.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "runtime/metal/capabilities.h"

namespace refract::runtime::metal {
namespace {

using objc::Ref;

// Each table is in the order of Sampler's enum.
constexpr std::array kAddressModes = {
    mtl::SamplerAddressMode::kClampToEdge, mtl::SamplerAddressMode::kRepeat,
    mtl::SamplerAddressMode::kMirrorRepeat, mtl::SamplerAddressMode::kClampToZero};
constexpr std::array kCompareFunctions = {
    mtl::CompareFunction::kNever,       mtl::CompareFunction::kLess,
    mtl::CompareFunction::kEqual,       mtl::CompareFunction::kLessEqual,
    mtl::CompareFunction::kGreater,     mtl::CompareFunction::kNotEqual,
    mtl::CompareFunction::kGreaterEqual};

Ref<mtl::SamplerState> CreateSampler(mtl::Device* device, const Sampler& sampler) {
  const bool wraps =
      sampler.address == Sampler::Address::kRepeat || sampler.address == Sampler::Address::kMirror;
  if (wraps && !sampler.normalized) {
    throw Unsupported("Metal cannot repeat or mirror unnormalized coordinates");
  }
  const objc::AutoreleasePool pool;
  const auto descriptor = mtl::New<mtl::SamplerDescriptor>();
  for (const auto set : {mtl::kSetMinFilter, mtl::kSetMagFilter}) {
    Send(descriptor, set,
         sampler.linear ? mtl::SamplerMinMagFilter::kLinear : mtl::SamplerMinMagFilter::kNearest);
  }
  Send(descriptor, mtl::kSetMipFilter,
       !sampler.normalized ? mtl::SamplerMipFilter::kNotMipmapped
       : sampler.linear    ? mtl::SamplerMipFilter::kLinear
                           : mtl::SamplerMipFilter::kNearest);
  for (const auto set : {mtl::kSetSAddressMode, mtl::kSetTAddressMode, mtl::kSetRAddressMode}) {
    Send(descriptor, set, kAddressModes.at(static_cast<size_t>(sampler.address)));
  }
  Send(descriptor, mtl::kSetNormalizedCoordinates, sampler.normalized);
  Send(descriptor, mtl::kSetCompareFunction,
       kCompareFunctions.at(static_cast<size_t>(sampler.compare)));
  Send(descriptor, mtl::kSetSupportArgumentBuffers, true);
  Ref<mtl::SamplerState> state = Send(device, mtl::kNewSamplerState, descriptor);
  if (state == nullptr) throw OutOfMemory("Metal could not make a sampler");
  return state;
}

}  // namespace

Context::Context(Ref<mtl::Device> device)
    : device_(std::move(device)), info_(Describe(device_)), stream_(device_) {}

Ref<mtl::Buffer> Context::Allocate(size_t size) const {
  const objc::AutoreleasePool pool;
  if (size > info_.limits.allocation_size) {
    throw OutOfMemory(Concat("a buffer of ", size, " bytes is past the device's limit of ",
                             info_.limits.allocation_size));
  }
  Ref<mtl::Buffer> buffer =
      Send(device_, mtl::kNewBuffer, size, mtl::ResourceOptions::kStorageModeShared);
  if (buffer == nullptr) throw OutOfMemory(Concat("Metal could not allocate ", size, " bytes"));
  return buffer;
}

Ref<mtl::Buffer> Context::AllocateCopyOf(std::span<const std::byte> bytes) const {
  const objc::AutoreleasePool pool;
  Ref<mtl::Buffer> buffer = Allocate(bytes.size());
  std::ranges::copy(bytes, static_cast<std::byte*>(Send(buffer, mtl::kContents)));
  return buffer;
}

mtl::SamplerState* Context::SamplerFor(const Sampler& sampler) {
  const std::scoped_lock lock(mutex_);
  Ref<mtl::SamplerState>& state = samplers_[sampler];
  if (state == nullptr) state = CreateSampler(device_, sampler);
  return state;
}

void Context::Register(DeviceBuffer& buffer) {
  const std::scoped_lock lock(mutex_);
  buffers_.insert(&buffer);
}

void Context::Unregister(DeviceBuffer& buffer) {
  const std::scoped_lock lock(mutex_);
  buffers_.erase(&buffer);
}

void Context::ForEachBuffer(const std::function<void(DeviceBuffer&)>& visit) {
  const std::scoped_lock lock(mutex_);
  for (DeviceBuffer* buffer : buffers_) visit(*buffer);
}

}  // namespace refract::runtime::metal
