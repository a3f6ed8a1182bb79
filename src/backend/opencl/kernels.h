// Gives each kernel its parameters and attributes, and tells reflection where they are.
#pragma once

#include "backend/c_family/plan.h"
#include "backend/c_family/program_printer.h"

namespace refract::opencl {

// Refuses vertex and fragment stages, and textures and samplers that are bound as WGSL's are.
void RefuseGraphics(const ir::Module& module);

class Kernels final : public c_family::EntryPointBinder {
 public:
  Kernels(c_family::Context& context, const c_family::ExpressionPrinter& expressions,
          c_family::Plan& plan)
      : context_(context), expressions_(expressions), plan_(plan) {}

  c_family::Frame Bind(size_t index, EntryPoint& reflected) override;

 private:
  std::string DeclareGlobal(ir::GlobalId id, const Resource& resource);

  c_family::Context& context_;
  const c_family::ExpressionPrinter& expressions_;
  c_family::Plan& plan_;
};

}  // namespace refract::opencl
