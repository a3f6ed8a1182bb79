// Prints each entry point's parameters and attributes, at the slots that the interface gives.
#pragma once

#include <string>

#include "backend/text/program_printer.h"
#include "ir/type_parts.h"

namespace refract::msl {

class EntryPoints final : public text::EntryPointBinder {
 public:
  EntryPoints(text::Context& context, const text::ExpressionPrinter& expressions)
      : context_(context),
        module_(context.module),
        expressions_(expressions),
        holds_pointer_(ir::HasPartOfKind(module_.types, ir::TypeKind::kPointer)) {}

  text::Frame Bind(const ir::EntryPoint& entry_point) override;

 private:
  std::string DeclareResource(ir::Value value);
  void BindBlock(const ir::ArgumentBlock& block, const text::Summary& summary);
  void BindInvocationOps(const text::Summary& summary);
  void AddParameter(std::string declaration, Slot slot);

  text::Context& context_;
  ir::Module& module_;
  const text::ExpressionPrinter& expressions_;
  ir::TypePredicate<> holds_pointer_;
  text::Frame frame_;  // Of the entry point being bound.
};

}  // namespace refract::msl
