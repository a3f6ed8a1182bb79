#include "backend/opencl/passes/define_tables_by_words.h"

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/opencl/passes/table_words.h"
#include "base/budget.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"
#include "passes/common/add_table.h"

namespace refract::opencl {
namespace {

// Makes a table of each constant matrix with three rows that is indexed at run time. Otherwise the
// driver would make the table itself, and get it wrong.
void HoistIndexedMatrices(ir::Module& module) {
  ir::ForEach(module, {ir::Op::kExtract}, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const Value matrix = function.operand(inst, 0);
    const Value column = function.operand(inst, 1);
    if (!matrix.constant() || column.constant() || builder.TypeInfo(inst).lanes() != 3) return;
    const Value table = passes::AddTable(module, ir::Space::kConstant, matrix, builder.span());
    function.Rewrite(inst, ir::Op::kLoad, {builder.Emit(ir::Op::kAccess, {table, column})});
  });
}

// The tables that the driver would get wrong.
std::vector<ir::GlobalId> FindTables(const ir::Module& module, bool is_required) {
  const ir::Types& types = module.types;
  ir::TypePredicate<> has_triple(types, [&](ir::TypeId part) { return types[part].lanes() == 3; });
  std::vector<ir::GlobalId> tables;
  uint64_t bytes = 0;
  for (const ir::GlobalId id : module.globals) {
    const ir::Type pointer = types[module[id].type];
    if (pointer.space != ir::Space::kConstant || !module[id].initializer) continue;
    if (types[pointer.element].is_vector() || !has_triple(pointer.element)) continue;
    if (module.IsZero(module[id].initializer)) continue;
    const uint64_t total = bytes + types[pointer.element].size;
    if (total > limits::kMaxWordTableBytes && !is_required) continue;
    RequireWithin(total, limits::kMaxWordTableBytes,
                  "the constants that hold three-lane vectors have more bytes", module[id].span);
    bytes = total;
    tables.push_back(id);
  }
  return tables;
}

}  // namespace

void DefineTablesByWords(ir::Module& module, const Options& options) {
  const bool is_required = options.driver.kind == TargetDriver::Kind::kNvidia;
  HoistIndexedMatrices(module);
  GiveAsWords(module, FindTables(module, is_required),
              [](ir::ConstantAddress) { return std::optional<uint64_t>(); });
}

}  // namespace refract::opencl
