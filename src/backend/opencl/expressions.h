// The operations that OpenCL C writes in its own way. images.cc has those on images.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/c_family/expression_printer.h"

namespace refract::opencl {

class Expressions final : public c_family::ExpressionPrinter {
 public:
  using ExpressionPrinter::ExpressionPrinter;

  void PrintOperation(ir::InstId inst, c_family::Precedence context) override;

 private:
  std::string_view Spelling(ir::Op op, const ir::Type& type) const override;
  std::string_view Packer(ir::TypeId vector) override;
  std::string_view Unpacker(ir::TypeId vector) override;
  std::string BitcastFunction(ir::TypeId to) override;

  void PrintConversion(ir::InstId convert, c_family::Precedence context);
  void PrintVectorSelect(ir::InstId select, c_family::Precedence context);
  void PrintMask(ir::Value mask, uint32_t bits, c_family::Precedence context);
  void PrintQuantization(ir::InstId inst);
  void PrintBarrier(ir::InstId inst);
  void PrintAtomic(ir::InstId inst);
  void PrintInvocation(ir::InstId inst, c_family::Precedence context);
  void PrintAxis(ir::InstId extract, ir::TypeId type, c_family::Precedence context);
  bool IsAxis(ir::InstId extract) const;
  void PrintSubgroupOperation(ir::InstId inst);

  void PrintImageOperation(ir::InstId inst, c_family::Precedence context);
  void PrintImageCoordinates(ir::InstId inst);
};

}  // namespace refract::opencl
