#include "backend/spirv/limits.h"

#include <algorithm>
#include <cstdint>

#include "backend/spirv/storage_class.h"
#include "base/error.h"

namespace refract::spirv {
namespace {

class StructDepths {
 public:
  explicit StructDepths(const ir::Types& types) : types_(types) {}

  // Checks the type of a value, or of a pointer's pointee. A buffer's block counts as one more
  // struct.
  void Check(ir::TypeId id, Span span) {
    const ir::Type type = types_[id];
    const uint32_t block = type.is_pointer() && HasExplicitLayout(type.space) ? 1 : 0;
    RequireAtMost(Of(type.is_pointer() ? type.element : id) + block, kMaxStructDepth, "a type",
                  "levels of structs", span);
  }

 private:
  uint32_t Of(ir::TypeId id) {
    while (types_[id].is_array()) id = types_[id].element;
    if (!types_[id].is_struct() || depths_.Get(id) != 0) return depths_.Get(id);
    uint32_t deepest = 0;
    for (const ir::Member& member : types_.StructOf(id).members) {
      deepest = std::max(deepest, Of(member.type));
    }
    return depths_[id] = deepest + 1;
  }

  const ir::Types& types_;
  IdMap<ir::TypeId, uint32_t> depths_;
};

}  // namespace

void RefuseMoreThan(size_t limit, std::string_view whole, std::string_view parts, Span span) {
  Refuse(DiagnosticCode::kLimit, span, "SPIR-V allows ", whole, " at most ", limit, ' ', parts);
}

void CheckModuleLimits(const ir::Module& module, size_t built_in_variables) {
  RequireAtMost(module.globals.size() + built_in_variables, kMaxGlobalVariables, "a module",
                "variables outside functions", {});
  if (module.types.size() < kMaxStructDepth) return;

  StructDepths depths(module.types);
  for (const ir::GlobalId id : module.globals) depths.Check(module[id].type, module[id].span);
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    for (const ir::InstId inst : function.AllInsts()) {
      depths.Check(function[inst].type, function.span_of(inst));
    }
  }
}

}  // namespace refract::spirv
