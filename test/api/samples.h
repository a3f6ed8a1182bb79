#pragma once

#include <array>
#include <map>
#include <string>
#include <utility>

#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {

inline constexpr std::array kTargets = {Target::kSpirv, Target::kMsl, Target::kOpenCl};

inline constexpr Source kShader = {Language::kWgsl, "shader.wgsl", R"(
struct Light { position: vec3f, range: f32, transform: mat2x3f }
@id(7) override width = 8u;
override height: u32;
@group(1) @binding(2) var<storage, read_write> lights: array<Light>;
@group(0) @binding(0) var<uniform> scale: f32;
@compute @workgroup_size(width) fn grow() { lights[0].range += 1; }
@compute @workgroup_size(1, height) fn shrink() { lights[height].range *= scale; }
)"};

inline constexpr Source kKernel = {Language::kOpenCl, "kernel.cl", R"(
kernel void scale(global float* data, constant int* table, local short* scratch, float factor) {
  data[get_global_id(0)] *= factor * table[0];
})"};

inline FileReader ReaderOf(std::map<std::string, std::string> texts_by_path) {
  return [files = std::move(texts_by_path)](const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  };
}

}  // namespace refract
