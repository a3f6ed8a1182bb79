#include "runtime/vulkan/fixed_function.h"

#include <array>

namespace refract::runtime::vulkan {
namespace {

// These two tables are in the order of our enums. Vulkan has the other enums in our order.
constexpr std::array kTopologies = {
    VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
    VK_PRIMITIVE_TOPOLOGY_LINE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
    VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
constexpr std::array kFactors = {VK_BLEND_FACTOR_ZERO,
                                 VK_BLEND_FACTOR_ONE,
                                 VK_BLEND_FACTOR_SRC_COLOR,
                                 VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                                 VK_BLEND_FACTOR_SRC_ALPHA,
                                 VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                 VK_BLEND_FACTOR_DST_COLOR,
                                 VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                                 VK_BLEND_FACTOR_DST_ALPHA,
                                 VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
                                 VK_BLEND_FACTOR_SRC_ALPHA_SATURATE,
                                 VK_BLEND_FACTOR_CONSTANT_COLOR,
                                 VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
                                 VK_BLEND_FACTOR_SRC1_COLOR,
                                 VK_BLEND_FACTOR_ONE_MINUS_SRC1_COLOR,
                                 VK_BLEND_FACTOR_SRC1_ALPHA,
                                 VK_BLEND_FACTOR_ONE_MINUS_SRC1_ALPHA};

VkStencilOpState FaceOf(const StencilState& stencil, const StencilState::Face& face) {
  return {.failOp = static_cast<VkStencilOp>(face.fail),
          .passOp = static_cast<VkStencilOp>(face.pass),
          .depthFailOp = static_cast<VkStencilOp>(face.depth_fail),
          .compareOp = static_cast<VkCompareOp>(face.compare),
          .compareMask = stencil.read_mask,
          .writeMask = stencil.write_mask,
          .reference = stencil.reference};
}

VkBlendFactor FactorOf(BlendFactor factor) { return kFactors.at(static_cast<size_t>(factor)); }

}  // namespace

VkPipelineInputAssemblyStateCreateInfo AssemblyOf(const Drawing& drawing) {
  return {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = kTopologies.at(static_cast<size_t>(drawing.state.topology)),
      .primitiveRestartEnable = drawing.state.is_strip() && drawing.indices ? VK_TRUE : VK_FALSE};
}

// The viewport is flipped, because WebGPU's y points up and Vulkan's points down.
VkViewport ViewportOf(const DrawState& state, VkExtent2D frame) {
  const Viewport viewport = state.viewport.value_or(Viewport{
      .width = static_cast<float>(frame.width), .height = static_cast<float>(frame.height)});
  return {.x = viewport.x,
          .y = viewport.y + viewport.height,
          .width = viewport.width,
          .height = -viewport.height,
          .minDepth = viewport.min_depth,
          .maxDepth = viewport.max_depth};
}

VkRect2D ScissorOf(const DrawState& state, VkExtent2D frame) {
  if (!state.scissor) return {.extent = frame};
  const auto [x, y, width, height] = *state.scissor;
  return {{static_cast<int32_t>(x), static_cast<int32_t>(y)}, {width, height}};
}

VkPipelineRasterizationStateCreateInfo RasterizationOf(const DrawState& state) {
  const DepthState& depth = state.depth;
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
          .cullMode = static_cast<VkCullModeFlags>(state.cull),
          .frontFace =
              state.front_is_clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
          .depthBiasEnable = depth.bias != 0 || depth.slope_bias != 0 ? VK_TRUE : VK_FALSE,
          .depthBiasConstantFactor = static_cast<float>(depth.bias),
          .depthBiasSlopeFactor = depth.slope_bias,
          .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo DepthAndStencilOf(const Drawing& drawing) {
  VkPipelineDepthStencilStateCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
  if (drawing.depth == nullptr) return info;
  const TexelFormat& format = *drawing.depth->description().format;
  if (format.is_depth()) {
    info.depthTestEnable = VK_TRUE;
    info.depthWriteEnable = drawing.state.depth.writes ? VK_TRUE : VK_FALSE;
    info.depthCompareOp = static_cast<VkCompareOp>(drawing.state.depth.compare);
  }
  if (format.has_stencil()) {
    const StencilState& stencil = drawing.state.stencil;
    info.stencilTestEnable = VK_TRUE;
    info.front = FaceOf(stencil, stencil.front);
    info.back = FaceOf(stencil, stencil.back);
  }
  return info;
}

std::vector<VkPipelineColorBlendAttachmentState> BlendingOf(const Drawing& drawing) {
  std::vector<VkPipelineColorBlendAttachmentState> attachments;
  for (size_t location = 0; location < drawing.colors.size(); ++location) {
    const ColorState state = drawing.state.ColorAt(location);
    attachments.push_back({.blendEnable = state.blends() ? VK_TRUE : VK_FALSE,
                           .srcColorBlendFactor = FactorOf(state.color.source),
                           .dstColorBlendFactor = FactorOf(state.color.destination),
                           .colorBlendOp = static_cast<VkBlendOp>(state.color.operation),
                           .srcAlphaBlendFactor = FactorOf(state.alpha.source),
                           .dstAlphaBlendFactor = FactorOf(state.alpha.destination),
                           .alphaBlendOp = static_cast<VkBlendOp>(state.alpha.operation),
                           .colorWriteMask = state.write_mask});
  }
  return attachments;
}

}  // namespace refract::runtime::vulkan
