// The operations that MSL writes in its own way. textures.cc has those on textures.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "backend/text/expression_printer.h"

namespace refract::msl {

class Expressions final : public text::ExpressionPrinter {
 public:
  Expressions(text::Context& context, uint32_t version, bool safe_math)
      : ExpressionPrinter(context), version_(version), safe_math_(safe_math) {}

  void PrintOperation(ir::InstId inst, text::Precedence context) override;

 private:
  std::string_view Spelling(ir::Op op, const ir::Type& type) const override;
  std::string_view Packer(ir::TypeId vector) override;
  std::string_view Unpacker(ir::TypeId vector) override;
  std::string BitcastFunction(ir::TypeId to) override;
  std::string_view CalleeQualifier(ir::InstId call) const override;

  void PrintVolatileCopy(ir::InstId inst);
  bool RunsOnlyInFragments();
  void PrintAtomic(ir::InstId inst);
  void PrintBarrier(ir::InstId inst);
  void PrintSubgroupOperation(ir::InstId inst);

  void PrintTextureOperation(ir::InstId inst);
  void PrintTextureStore(ir::InstId inst);
  void PrintSampling(ir::InstId inst);
  void PrintSampleOptions(ir::InstId inst);
  void PrintTexelAddress(ir::InstId inst);
  void PrintTextureSize(ir::InstId inst);
  void PrintUnsigned(ir::Value value);
  ir::Texture TextureOf(ir::InstId inst) const { return TypeInfo(operand(inst, 0)).texture; }

  uint32_t version_;
  bool safe_math_;
  std::optional<std::set<const ir::Function*>> in_kernels_;  // Found when first asked for.
};

}  // namespace refract::msl
