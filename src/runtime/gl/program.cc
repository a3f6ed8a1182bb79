#include "runtime/gl/program.h"

#include <array>

#include "runtime/gl/bindings.h"

namespace refract::runtime::gl {

void GlslProgram::Dispatch(size_t entry_point, const Launch& launch) {
  context_.Use("a launch", [&] {
    const Shader& compute = shader(entry_point);
    const Pipeline& pipeline =
        pipelines_.try_emplace(entry_point, context_, std::array{&compute}).first->second;
    context_.api.glUseProgram(pipeline.name());
    Bindings bindings(context_);
    bindings.Bind(compute, launch.arguments, FillSlots(compute.entry_point(), launch));
    const auto [x, y, z] = launch.workgroup_count;
    context_.api.glDispatchCompute(x, y, z);
    bindings.Finish();
  });
}

}  // namespace refract::runtime::gl
