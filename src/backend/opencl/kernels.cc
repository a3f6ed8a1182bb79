#include "backend/opencl/kernels.h"

#include "backend/common/bindings.h"
#include "backend/opencl/dialect.h"

namespace refract::opencl {

void RefuseGraphics(ir::Module& module) {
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

text::Frame Dialect::BindEntryPoint(const ir::EntryPoint& kernel) {
  text::Frame frame;
  if (kernel.subgroup_size) {
    context_.types.Require(Feature::kSubgroups, "a required subgroup size");
    // A compiler without the extension would ignore the attribute, and choose another size.
    Append(frame.head,
           "#ifndef cl_intel_required_subgroup_size\n"
           "#error \"this kernel needs cl_intel_required_subgroup_size\"\n"
           "#endif\n"
           "__attribute__((intel_reqd_sub_group_size(",
           *module().IntegerOf(kernel.subgroup_size), ")))\n");
  }
  if (const auto size = module().WorkgroupSizeOf(kernel)) {
    Append(frame.head, "__attribute__((reqd_work_group_size(", (*size)[0], ", ", (*size)[1], ", ",
           (*size)[2], ")))\n");
  }
  frame.head += "kernel void ";
  for (const ir::Argument& argument : kernel.arguments) {
    frame.parameters.push_back(DeclareArgument(argument.value));
  }
  return frame;
}

// WGSL's immediate variable is passed by value.
std::string Dialect::DeclareArgument(ir::Value value) {
  if (!IsImmediate(module(), value)) return DeclareParameter(value);
  const ir::GlobalId id = value.global();
  const ir::Global& global = module()[id];
  context_.globals[id] = {.text = context_.scope.Claim(global.name, "value")};
  std::string declaration;
  context_.types.Declare(declaration, {text::Declaration::Role::kParameter,
                                       types().Pointee(global.type), context_.globals[id].text});
  return declaration;
}

}  // namespace refract::opencl
