// Gives each entry point its parameters and attributes, and tells reflection where they are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backend/msl/slots.h"
#include "backend/text/plan.h"
#include "backend/text/program_printer.h"
#include "ir/type_parts.h"

namespace refract::msl {

class EntryPoints final : public text::EntryPointBinder {
 public:
  // Adds a struct type for each entry point that takes values.
  EntryPoints(text::Context& context, const text::ExpressionPrinter& expressions, text::Plan& plan,
              const HostSlots& host);

  text::Frame Bind(size_t index, EntryPoint& reflected) override;

 private:
  // Metal has no by-value parameters, so one buffer holds an entry point's values.
  struct ArgumentBlock {
    ir::TypeId type;
    std::vector<ir::InstId> parameters;  // Its first members.
    std::vector<ir::Op> launch_facts;    // The rest.
  };

  ArgumentBlock LayOutArguments(const ir::EntryPoint& entry_point);
  BlockSlots ShareBlocksBetweenRenderStages() const;
  void BindResource(ir::Value value, Resource& resource);
  std::string DeclareResource(ir::Value value);
  void BindArguments(size_t index, EntryPoint& reflected);
  void BindInvocationOps(const text::Summary& summary);
  Slot TakeBlockSlot(std::optional<uint32_t> index);
  void AddParameter(std::string declaration, Slot slot);

  text::Context& context_;
  ir::Module& module_;
  const text::ExpressionPrinter& expressions_;
  text::Plan& plan_;
  HostSlots host_;
  std::vector<ArgumentBlock> blocks_;
  BlockSlots render_blocks_;
  ir::TypePredicate<> holds_pointer_;

  // Of the entry point being bound.
  text::Frame frame_;
  SlotTables slots_;
  BlockSlots block_slots_;
};

}  // namespace refract::msl
