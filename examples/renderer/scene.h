// Four spheres, each with another variant of one shader.
#pragma once

#include <cstdint>
#include <vector>

#include "device.h"
#include "pipeline.h"
#include "shader_tree.h"

class Scene {
 public:
  static constexpr uint32_t kSize = 128;  // The picture's width and height.

  Scene();

  // Returns RGBA pixels, from the top left. Throws std::runtime_error if the shaders are wrong.
  std::vector<uint8_t> Draw(const ShaderTree& shaders);

 private:
  void AddLight();
  void AddPattern();
  void MakeFrame();

  Device device_{VK_QUEUE_GRAPHICS_BIT};
  Descriptors descriptors_;
  Image frame_;
  Buffer pixels_;
  VkRenderPass pass_ = VK_NULL_HANDLE;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
};
