#include "metal_mock/library/depth_stencil_state.h"

#include <cstdint>

#include "metal_mock/library/device.h"

namespace metal_mock {
namespace {

struct StencilDescriptor : Object {
  using Api = mtl::StencilDescriptor;
  mtl::CompareFunction compare = mtl::CompareFunction::kAlways;
  mtl::StencilOperation fail{}, depth_fail{}, pass{};
  uint32_t read_mask = UINT32_MAX, write_mask = UINT32_MAX;
};

struct DepthStencilDescriptor : Object {
  using Api = mtl::DepthStencilDescriptor;
  mtl::CompareFunction compare = mtl::CompareFunction::kAlways;
  bool writes = false;
  Shared<StencilDescriptor> front, back;
};

runtime::StencilState::Face Decode(const StencilDescriptor& face) {
  return {.compare = static_cast<runtime::Comparison>(face.compare),
          .fail = static_cast<runtime::StencilOperation>(face.fail),
          .depth_fail = static_cast<runtime::StencilOperation>(face.depth_fail),
          .pass = static_cast<runtime::StencilOperation>(face.pass)};
}

Shared<DepthStencilState> MakeState(const DepthStencilDescriptor& descriptor) {
  auto state = std::make_shared<DepthStencilState>();
  state->depth = {static_cast<runtime::Comparison>(descriptor.compare), descriptor.writes};
  const Shared<StencilDescriptor>& front = descriptor.front;
  const Shared<StencilDescriptor>& back = descriptor.back;
  if (!front && !back) return state;
  Require(
      front && back && front->read_mask == back->read_mask && front->write_mask == back->write_mask,
      "the mock needs both faces, with the same masks");
  state->has_stencil = true;
  state->stencil = {.front = Decode(*front),
                    .back = Decode(*back),
                    .read_mask = static_cast<uint8_t>(front->read_mask),
                    .write_mask = static_cast<uint8_t>(front->write_mask)};
  return state;
}

}  // namespace

void DefineDepthStencilState() {
  DefineClass<StencilDescriptor>();
  DefineSetter<&StencilDescriptor::compare>("setStencilCompareFunction:");
  DefineSetter<&StencilDescriptor::fail>("setStencilFailureOperation:");
  DefineSetter<&StencilDescriptor::depth_fail>("setDepthFailureOperation:");
  DefineSetter<&StencilDescriptor::pass>("setDepthStencilPassOperation:");
  DefineSetter<&StencilDescriptor::read_mask>("setReadMask:");
  DefineSetter<&StencilDescriptor::write_mask>("setWriteMask:");

  DefineClass<DepthStencilDescriptor>();
  DefineSetter<&DepthStencilDescriptor::compare>("setDepthCompareFunction:");
  DefineSetter<&DepthStencilDescriptor::writes>("setDepthWriteEnabled:");
  DefineSetter<&DepthStencilDescriptor::front>("setFrontFaceStencil:");
  DefineSetter<&DepthStencilDescriptor::back>("setBackFaceStencil:");
  Define("newDepthStencilStateWithDescriptor:",
         [](Device&, const Shared<DepthStencilDescriptor>& descriptor) {
           return HasQuirk("no_depth_state") ? nullptr : MakeState(*descriptor);
         });
}

}  // namespace metal_mock
