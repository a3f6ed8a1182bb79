// Gives each kernel its parameters and attributes, and tells reflection where they are.
#pragma once

#include "backend/text/plan.h"
#include "backend/text/program_printer.h"

namespace refract::opencl {

// Refuses vertex and fragment stages, and textures and samplers that are bound as WGSL's are.
void RefuseGraphics(const ir::Module& module);

class Kernels final : public text::EntryPointBinder {
 public:
  Kernels(text::Context& context, const text::ExpressionPrinter& expressions, text::Plan& plan)
      : context_(context), expressions_(expressions), plan_(plan) {}

  text::Frame Bind(size_t index, EntryPoint& reflected) override;

 private:
  std::string DeclareGlobal(ir::GlobalId id, const Resource& resource);

  text::Context& context_;
  const text::ExpressionPrinter& expressions_;
  text::Plan& plan_;
};

}  // namespace refract::opencl
