// Makes the modules that the reader's tests take.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <spirv-tools/libspirv.hpp>
#include <string>
#include <vector>

#include "base/concat.h"
#include "platform/files.h"
#include "platform/process.h"
#include "refract/compiler.h"

namespace refract {

inline std::string Assemble(const std::string& text) {
  std::vector<uint32_t> words;
  EXPECT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Assemble(text, &words)) << text;
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)};
}

// A compute shader. `body` follows its first label, and `functions` follow it.
inline std::string AssembleMain(const std::string& body, const std::string& declarations = "",
                                const std::string& functions = "") {
  return Assemble(Concat(R"(
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main"
      OpExecutionMode %main LocalSize 1 1 1
      %void = OpTypeVoid
      %bool = OpTypeBool
      %int = OpTypeInt 32 1
      %float = OpTypeFloat 32
      %Main = OpTypeFunction %void
      %true = OpConstantTrue %bool
      %one = OpConstant %int 1
      %half = OpConstant %float 0.5
      )",
                         declarations, "\n%main = OpFunction %void None %Main\n%start = OpLabel\n",
                         body, "\nOpFunctionEnd\n", functions));
}

// The module has OpLine, which names the file "shader.STAGE".
inline std::string FromGlsl(const std::string& stage, const std::string& text) {
  const platform::TemporaryFolder folder;
  const std::string source = folder.PathOf("shader." + stage);
  platform::ReplaceFile(source, "#version 460\n" + text);
  const platform::ProcessResult made = platform::RunProcess(
      {"glslangValidator", "--target-env", "vulkan1.2", "-g", source, "-o", folder.PathOf("out")},
      /*limit_in_seconds=*/60);
  EXPECT_TRUE(made.succeeded()) << made.output;
  return platform::ReadFile(folder.PathOf("out"));
}

inline Result CompileSpirv(const std::string& bytes, const Options& options = {.validate = true}) {
  return Compile({Language::kSpirv, "shader.spv", bytes}, options);
}

}  // namespace refract
