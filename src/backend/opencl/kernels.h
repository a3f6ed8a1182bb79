// Prints each kernel's parameters and attributes.
#pragma once

#include "backend/text/program_printer.h"
#include "ir/pass.h"

namespace refract::opencl {

// Refuses vertex and fragment stages, and textures and samplers that are bound as WGSL's are.
void RefuseGraphics(ir::Module& module);
inline constexpr ir::Pass kRefuseGraphics = {"refuse_graphics", RefuseGraphics};

class Kernels final : public text::EntryPointBinder {
 public:
  Kernels(text::Context& context, const text::ExpressionPrinter& expressions)
      : context_(context), expressions_(expressions) {}

  text::Frame Bind(const ir::EntryPoint& kernel) override;

 private:
  std::string DeclareArgument(ir::Value value);

  text::Context& context_;
  const text::ExpressionPrinter& expressions_;
};

}  // namespace refract::opencl
