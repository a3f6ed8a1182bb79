#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runtime/gl/shader.h"

namespace refract::runtime::gl {

class GlslProgram final : public Program {
 public:
  explicit GlslProgram(Context& context) : context_(context) {}

  // A piece of GLSL has one entry point. This makes it the program's next one.
  void Add(const std::string& code, const Reflection& reflection) {
    shaders_.emplace_back(context_, code, reflection);
    sources_.push_back(code);
  }
  const Shader& shader(size_t entry_point) const { return shaders_.at(entry_point); }

  void Dispatch(size_t entry_point, const Launch& launch) override;

 private:
  const Pipeline& PipelineFor(size_t entry_point, const std::string& macros);

  Context& context_;
  std::deque<Shader> shaders_;
  std::vector<std::string> sources_;
  std::map<std::pair<size_t, std::string>, Pipeline> pipelines_;  // By entry point and macros.
};

}  // namespace refract::runtime::gl
