// The operations that OpenCL C writes in its own way. images.cc has those on images, and
// synchronization.cc has barriers, fences and atomics.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/text/expression_printer.h"
#include "refract/options.h"

namespace refract::opencl {

class Expressions final : public text::ExpressionPrinter {
 public:
  Expressions(text::Context& context, const Options& options)
      : ExpressionPrinter(context), options_(options) {}

  void PrintOperation(ir::InstId inst, text::Precedence context) override;

 private:
  std::string_view Spelling(ir::Op op, const ir::Type& type) const override;
  std::string_view Packer(ir::TypeId vector) override;
  std::string_view Unpacker(ir::TypeId vector) override;
  std::string BitcastFunction(ir::TypeId to) override;

  void PrintConversion(ir::InstId convert, text::Precedence context);
  void PrintVectorSelect(ir::InstId select, text::Precedence context);
  void PrintMask(ir::Value mask, uint32_t bits, text::Precedence context);
  void PrintQuantization(ir::InstId inst);
  void PrintHiddenValue(ir::InstId call);
  void PrintInvocation(ir::InstId inst, text::Precedence context);
  void PrintAxis(ir::InstId extract, ir::TypeId type, text::Precedence context);
  bool IsAxis(ir::InstId extract) const;
  void PrintSubgroupOperation(ir::InstId inst);

  void PrintBarrier(ir::InstId inst);
  void PrintAtomic(ir::InstId inst);
  // These define a helper function, and give its name.
  std::string_view DeviceFence();
  std::string_view ImageFence();

  void PrintImageOperation(ir::InstId inst, text::Precedence context);
  void PrintImageCoordinates(ir::InstId inst);
  void PrintImageQuery(std::string_view what, ir::Value image);

  const Options& options_;
};

}  // namespace refract::opencl
