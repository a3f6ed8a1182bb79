#include "backend/opencl/kernels.h"

#include <utility>

namespace refract::opencl {

void RefuseGraphics(const ir::Module& module) {
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    if (entry_point.stage == Stage::kCompute) continue;
    Refuse(module[entry_point.function].span,
           Concat("'", module.names[entry_point.name], "' is a ",
                  entry_point.stage == Stage::kVertex ? "vertex" : "fragment",
                  " shader, and OpenCL C has only compute kernels"));
  }
  for (const ir::GlobalId id : module.globals) {
    const ir::Global& global = module[id];
    if (module.types[global.type].space != ir::Space::kHandle || !global.binding) continue;
    Refuse(global.span,
           Concat("'", module.names[global.name],
                  "' is a texture or sampler, which OpenCL C output does not support"));
  }
}

text::Frame Kernels::Bind(size_t index, EntryPoint& reflected) {
  if (reflected.subgroup_size != 0) {
    Refuse(
        context_.function->span,
        Concat("'", reflected.name, "' requires a subgroup size, which OpenCL C cannot ask for"));
  }
  text::Frame frame;
  if (const auto size = reflected.workgroup_size) {
    Append(frame.head, "__attribute__((reqd_work_group_size(", (*size)[0], ", ", (*size)[1], ", ",
           (*size)[2], ")))\n");
  }
  frame.head += "kernel void ";
  const auto add = [&](std::string declaration) {
    frame.parameters.push_back(std::move(declaration));
    return Slot{.kind = Slot::Kind::kKernelArgument,
                .index = static_cast<uint32_t>(frame.parameters.size() - 1)};
  };

  const std::vector<ir::Value>& resources = plan_.interface.resources[index];
  for (size_t at = 0; at < resources.size(); ++at) {
    if (const ir::GlobalId global = resources[at].global()) {
      reflected.resources[at].slot = add(DeclareGlobal(global, reflected.resources[at]));
    }
  }
  for (const ir::InstId parameter : context_.function->parameters) {
    ReflectSlot(plan_, context_.module, index, parameter,
                add(DeclareParameter(context_, expressions_, parameter)));
  }
  return frame;
}

std::string Kernels::DeclareGlobal(ir::GlobalId id, const Resource& resource) {
  if (resource.kind != Resource::Kind::kValue) return DeclareParameter(context_, expressions_, id);
  const ir::Global& global = context_.module[id];
  context_.globals[id] = {.text = context_.scope.Claim(global.name, "value")};
  std::string declaration;
  context_.types.Declare(declaration, "", context_.module.types.Pointee(global.type),
                         context_.globals[id].text);
  return declaration;
}

}  // namespace refract::opencl
