#include "runtime/vulkan/drawing.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "base/concat.h"
#include "runtime/vulkan/bindings.h"
#include "runtime/vulkan/buffer.h"
#include "runtime/vulkan/fixed_function.h"
#include "runtime/vulkan/formats.h"
#include "runtime/vulkan/program.h"
#include "runtime/vulkan/requirements.h"
#include "runtime/vulkan/texture.h"

namespace refract::runtime::vulkan {
namespace {

const SpirvProgram& ProgramOf(const Drawing::Shader& shader) {
  return static_cast<const SpirvProgram&>(*shader.program);
}

const EntryPoint& EntryPointOf(const Drawing::Shader& shader) {
  return ProgramOf(shader).entry_point(shader.entry_point);
}

Owned<VkShaderModule> CreateModule(const Drawing::Shader& shader) {
  return ProgramOf(shader).CreateModule(EntryPointOf(shader));
}

VkPipelineShaderStageCreateInfo StageOf(const Drawing::Shader& shader, VkShaderModule module,
                                        VkShaderStageFlagBits bit) {
  return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
          .stage = bit,
          .module = module,
          .pName = EntryPointOf(shader).target_name.c_str(),
          .pSpecializationInfo = &ProgramOf(shader).overrides()};
}

// Vulkan's limit applies to the highest location plus one, even if some locations are unused.
size_t CountLocations(const std::vector<StageVariable>& variables) {
  size_t count = 0;
  for (const StageVariable& variable : variables) {
    count = std::max(count, size_t{variable.location} + 1);
  }
  return count;
}

void RequireInputsFit(const Context& context, const Drawing& drawing) {
  const VkPhysicalDeviceLimits& limits = context.capabilities().limits();
  const EntryPoint& vertex = EntryPointOf(drawing.vertex);
  RequireAtMost(CountLocations(vertex.inputs), limits.maxVertexInputAttributes, "vertex inputs");
  RequireAtMost(drawing.inputs.size(), limits.maxVertexInputBindings, "vertex buffers");
  RequireAtMost(4 * CountLocations(vertex.outputs), limits.maxVertexOutputComponents,
                "components of vertex outputs");
  if (drawing.fragment.program != nullptr) {
    RequireAtMost(4 * CountLocations(EntryPointOf(drawing.fragment).inputs),
                  limits.maxFragmentInputComponents, "components of fragment inputs");
  }
  for (const VertexInput& input : drawing.inputs) {
    RequireAtMost(input.stride, limits.maxVertexInputBindingStride, "bytes in a vertex");
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(context.physical_device(), FormatOf(input), &format);
    if ((format.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT) != 0) continue;
    throw Unsupported(
        Concat("the device has no vertex format for the input at location ", input.location));
  }
}

void RequireFramesFit(const Context& context, const Drawing& drawing) {
  const VkPhysicalDeviceLimits& limits = context.capabilities().limits();
  RequireAtMost(drawing.colors.size(),
                std::min(limits.maxColorAttachments, limits.maxFragmentOutputAttachments),
                "color attachments");
  std::vector<Texture*> frames = drawing.colors;
  frames.push_back(drawing.depth);
  for (const Texture* frame : frames) {
    if (frame == nullptr) continue;
    const TextureDescription& description = frame->description();
    RequireAtMost(description.size[0], limits.maxFramebufferWidth, "columns in a frame");
    RequireAtMost(description.size[1], limits.maxFramebufferHeight, "rows in a frame");
  }
  if (const std::optional<Viewport>& viewport = drawing.state.viewport) {
    const auto [x, y, width, height, min_depth, max_depth] = *viewport;
    if (std::min(x, y) < limits.viewportBoundsRange[0] ||
        std::max(x + width, y + height) > limits.viewportBoundsRange[1] ||
        width > static_cast<float>(limits.maxViewportDimensions[0]) ||
        height > static_cast<float>(limits.maxViewportDimensions[1])) {
      throw Unsupported("the viewport is past the device's limits");
    }
  }
}

void RequireBlending(const Context& context, const Drawing& drawing) {
  const ColorState first = drawing.state.ColorAt(0);
  for (size_t location = 0; location < drawing.colors.size(); ++location) {
    const ColorState state = drawing.state.ColorAt(location);
    const bool differs = state.color != first.color || state.alpha != first.alpha ||
                         state.write_mask != first.write_mask;
    if (differs && !context.capabilities().HasFeature("independentBlend")) {
      throw Unsupported("the device lacks independentBlend, so its frames must all blend alike");
    }
    if (drawing.colors[location] == nullptr || !state.blends()) continue;
    const TextureDescription& frame = drawing.colors[location]->description();
    if (HasFormatFeatures(context, frame, VK_FORMAT_FEATURE_2_COLOR_ATTACHMENT_BLEND_BIT)) continue;
    throw Unsupported(Concat("the device cannot blend the format ", frame.format->name));
  }
}

// A render pass that keeps what its textures hold, and the framebuffer of those textures.
class Frame {
 public:
  Frame(Context& context, const Drawing& drawing);

  VkRenderPass pass() const { return pass_.get(); }
  VkExtent2D size() const { return area_.extent; }
  VkSampleCountFlagBits samples() const { return samples_; }
  void Begin(VkCommandBuffer commands) const;

 private:
  VkAttachmentReference Attach(const Texture* texture);

  VkRect2D area_ = {};
  VkSampleCountFlagBits samples_ = VK_SAMPLE_COUNT_1_BIT;
  std::vector<VkAttachmentDescription> attachments_;
  std::vector<VkImageView> views_;
  Owned<VkRenderPass> pass_;
  Owned<VkFramebuffer> framebuffer_;
};

Frame::Frame(Context& context, const Drawing& drawing) {
  std::vector<VkAttachmentReference> colors;
  colors.reserve(drawing.colors.size());
  for (const Texture* color : drawing.colors) colors.push_back(Attach(color));
  const VkAttachmentReference depth = Attach(drawing.depth);
  const VkSubpassDescription subpass = {
      .colorAttachmentCount = static_cast<uint32_t>(colors.size()),
      .pColorAttachments = colors.data(),
      .pDepthStencilAttachment = &depth};
  const auto count = static_cast<uint32_t>(views_.size());
  pass_ = context.Create("vkCreateRenderPass", vkCreateRenderPass, vkDestroyRenderPass,
                         {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                          .attachmentCount = count,
                          .pAttachments = attachments_.data(),
                          .subpassCount = 1,
                          .pSubpasses = &subpass});
  framebuffer_ = context.Create("vkCreateFramebuffer", vkCreateFramebuffer, vkDestroyFramebuffer,
                                {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                 .renderPass = pass(),
                                 .attachmentCount = count,
                                 .pAttachments = views_.data(),
                                 .width = area_.extent.width,
                                 .height = area_.extent.height,
                                 .layers = 1});
}

VkAttachmentReference Frame::Attach(const Texture* texture) {
  if (texture == nullptr) return {VK_ATTACHMENT_UNUSED};
  area_.extent = {texture->description().size[0], texture->description().size[1]};
  samples_ = static_cast<VkSampleCountFlagBits>(texture->description().samples);
  attachments_.push_back({.format = vulkan::FormatOf(texture->description()),
                          .samples = samples_,
                          .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                          .stencilStoreOp = VK_ATTACHMENT_STORE_OP_STORE,
                          .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                          .finalLayout = VK_IMAGE_LAYOUT_GENERAL});
  views_.push_back(static_cast<const DeviceTexture*>(texture)->view_as_frame());
  return {static_cast<uint32_t>(views_.size() - 1), VK_IMAGE_LAYOUT_GENERAL};
}

void Frame::Begin(VkCommandBuffer commands) const {
  const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = pass(),
                                      .framebuffer = framebuffer_.get(),
                                      .renderArea = area_};
  vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

Owned<VkPipeline> CreatePipeline(Context& context, const Drawing& drawing, const Frame& frame,
                                 VkPipelineLayout layout) {
  const Owned<VkShaderModule> vertex = CreateModule(drawing.vertex);
  std::vector stages = {StageOf(drawing.vertex, vertex.get(), VK_SHADER_STAGE_VERTEX_BIT)};
  Owned<VkShaderModule> fragment;
  if (drawing.fragment.program != nullptr) {
    fragment = CreateModule(drawing.fragment);
    stages.push_back(StageOf(drawing.fragment, fragment.get(), VK_SHADER_STAGE_FRAGMENT_BIT));
  }
  std::vector<VkVertexInputBindingDescription> buffers;
  std::vector<VkVertexInputAttributeDescription> attributes;
  for (const VertexInput& input : drawing.inputs) {
    const auto binding = static_cast<uint32_t>(buffers.size());
    buffers.push_back(
        {binding, input.stride,
         input.per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX});
    attributes.push_back({input.location, binding, FormatOf(input), /*offset=*/0});
  }
  const VkPipelineVertexInputStateCreateInfo vertices = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = static_cast<uint32_t>(buffers.size()),
      .pVertexBindingDescriptions = buffers.data(),
      .vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size()),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly = AssemblyOf(drawing);

  const DrawState& state = drawing.state;
  const VkViewport flipped = ViewportOf(state, frame.size());
  const VkRect2D scissor = ScissorOf(state, frame.size());
  const VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .pViewports = &flipped,
      .scissorCount = 1,
      .pScissors = &scissor};
  const VkPipelineRasterizationStateCreateInfo rasterization = RasterizationOf(state);
  const VkPipelineMultisampleStateCreateInfo multisampling = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = frame.samples()};
  const VkPipelineDepthStencilStateCreateInfo depth = DepthAndStencilOf(drawing);
  const std::vector<VkPipelineColorBlendAttachmentState> blends = BlendingOf(drawing);
  const auto [red, green, blue, alpha] = state.blend_constant;
  const VkPipelineColorBlendStateCreateInfo blending = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = static_cast<uint32_t>(blends.size()),
      .pAttachments = blends.data(),
      .blendConstants = {red, green, blue, alpha}};

  return context.CreatePipeline("vkCreateGraphicsPipelines", vkCreateGraphicsPipelines,
                                {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                 .stageCount = static_cast<uint32_t>(stages.size()),
                                 .pStages = stages.data(),
                                 .pVertexInputState = &vertices,
                                 .pInputAssemblyState = &assembly,
                                 .pViewportState = &viewport,
                                 .pRasterizationState = &rasterization,
                                 .pMultisampleState = &multisampling,
                                 .pDepthStencilState = &depth,
                                 .pColorBlendState = &blending,
                                 .layout = layout,
                                 .renderPass = frame.pass()});
}

void RecordDraw(VkCommandBuffer commands, const Drawing& drawing, const Frame& frame) {
  for (uint32_t binding = 0; binding < drawing.inputs.size(); ++binding) {
    const Location values = Locate(drawing.inputs[binding].values);
    vkCmdBindVertexBuffers(commands, binding, 1, &values.buffer, &values.offset);
  }
  if (drawing.indices) {
    const Location indices = Locate(drawing.indices->values);
    const bool is_narrow = drawing.indices->scalar == ScalarType::kU16;
    vkCmdBindIndexBuffer(commands, indices.buffer, indices.offset,
                         is_narrow ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
  }
  // We begin the pass after everything that can throw, so that it is never left open.
  frame.Begin(commands);
  if (drawing.indices) {
    vkCmdDrawIndexed(commands, drawing.vertex_count, drawing.instance_count, drawing.first_vertex,
                     drawing.indices->base_vertex, drawing.first_instance);
  } else {
    vkCmdDraw(commands, drawing.vertex_count, drawing.instance_count, drawing.first_vertex,
              drawing.first_instance);
  }
  vkCmdEndRenderPass(commands);
}

}  // namespace

void Draw(Context& context, const Drawing& drawing) {
  if (!context.info().can_draw) throw Unsupported("the device cannot draw");
  RequireInputsFit(context, drawing);
  RequireFramesFit(context, drawing);
  RequireBlending(context, drawing);
  Bindings bindings(context, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
  for (const Drawing::Shader* shader : {&drawing.vertex, &drawing.fragment}) {
    if (shader->program == nullptr) continue;
    bindings.Add(EntryPointOf(*shader), shader->AsLaunch());
  }
  const Layout layout = bindings.CreateLayout();
  const Frame frame(context, drawing);
  const Owned<VkPipeline> pipeline = CreatePipeline(context, drawing, frame, layout.pipeline.get());

  // Start a new batch, because the barriers within a batch do not cover drawing.
  context.stream().Submit();
  const auto record = [&](Batch& batch) {
    vkCmdBindPipeline(batch.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.get());
    bindings.Record(batch, layout, VK_PIPELINE_BIND_POINT_GRAPHICS);
    RecordDraw(batch.commands(), drawing, frame);
  };
  const std::function<void()> draw = [&] { context.stream().Record(record, Work::kDrawing); };
  drawing.repeat ? drawing.repeat(draw) : draw();
  // We must wait, because the frame and the pipeline are about to be destroyed.
  context.stream().Finish();
  bindings.RequireWholeLoops();
}

}  // namespace refract::runtime::vulkan
