// Gives each entry point its parameters and attributes, and tells reflection where they are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backend/c_family/plan.h"
#include "backend/c_family/program_printer.h"
#include "backend/msl/slots.h"

namespace refract::msl {

class EntryPoints final : public c_family::EntryPointBinder {
 public:
  // Adds a struct type for each entry point that takes values. What has no slot yet takes one from
  // the given end of its table.
  EntryPoints(c_family::Context& context, const c_family::ExpressionPrinter& expressions,
              c_family::Plan& plan, SlotTables::End free_end);

  c_family::Frame Bind(size_t index, EntryPoint& reflected) override;

 private:
  // Metal has no by-value parameters, so one buffer holds an entry point's values.
  struct ArgumentBlock {
    ir::TypeId type;
    std::vector<ir::InstId> parameters;  // Its first members.
    std::vector<ir::Op> launch_facts;    // The rest.
  };

  ArgumentBlock LayOutArguments(const ir::EntryPoint& entry_point);
  void BindResource(ir::Value value, Resource& resource);
  void BindArguments(size_t index, EntryPoint& reflected);
  void BindWorkgroupMatrices(const c_family::Summary& summary, EntryPoint& reflected);
  bool HoldsMatrix(ir::TypeId id);
  void BindInvocationOps(const c_family::Summary& summary);
  Slot AddParameter(std::string declaration, Slot::Kind kind);
  Slot AddParameter(std::string declaration, Slot slot);

  c_family::Context& context_;
  ir::Module& module_;
  const c_family::ExpressionPrinter& expressions_;
  c_family::Plan& plan_;
  SlotTables::End free_end_;
  std::vector<ArgumentBlock> blocks_;
  IdMap<ir::TypeId, std::optional<bool>> holds_matrix_;  // Of structs.

  // Of the entry point being bound.
  c_family::Frame frame_;
  SlotTables slots_;
};

}  // namespace refract::msl
