#include "runtime/gl/program.h"

#include <array>
#include <optional>

#include "runtime/gl/bindings.h"
#include "runtime/kernel_slots.h"

namespace refract::runtime::gl {

// A kernel is compiled again for each set of sizes. Its macros must follow the line of the version.
const Pipeline& GlslProgram::PipelineFor(size_t entry_point, const std::string& macros) {
  const std::pair key(entry_point, macros);
  if (const auto known = pipelines_.find(key); known != pipelines_.end()) return known->second;
  const Shader* compute = &shader(entry_point);
  std::optional<Shader> sized;
  if (!macros.empty()) {
    std::string code = sources_[entry_point];
    code.insert(code.find('\n') + 1, macros);
    compute = &sized.emplace(context_, code, compute->reflection());
  }
  return pipelines_.try_emplace(key, context_, std::array{compute}).first->second;
}

void GlslProgram::Dispatch(size_t entry_point, const Launch& launch) {
  context_.Use("a launch", [&] {
    const Shader& compute = shader(entry_point);
    std::vector<FilledSlot> slots = FillSlots(compute.entry_point(), launch);
    RequireBuffersApart(slots);
    context_.api.glUseProgram(PipelineFor(entry_point, TakeMacros(slots)).name());
    Bindings bindings(context_);
    bindings.Bind(compute, launch.arguments, slots);
    const auto [x, y, z] = launch.workgroup_count;
    context_.api.glDispatchCompute(x, y, z);
    bindings.Finish();
  });
}

}  // namespace refract::runtime::gl
