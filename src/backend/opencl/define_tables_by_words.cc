#include "backend/opencl/define_tables_by_words.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "ir/constant_memory.h"
#include "ir/rewrite.h"

namespace refract::opencl {
namespace {

using ir::TypeId;
using ir::Value;

// That driver takes 64 KiB of constants in a program. Well past that, it has nothing to get wrong.
constexpr uint64_t kMostConstantBytes = 128 << 10;

// Whether any scalar, vector or pointer in the type matches.
bool Holds(const ir::Types& types, TypeId id, bool (*matches)(const ir::Type&)) {
  const ir::Type type = types[id];
  if (type.is_array() || type.is_matrix()) return Holds(types, type.element, matches);
  if (!type.is_struct()) return matches(type);
  return std::ranges::any_of(types.StructOf(id).members, [&](const ir::Member& member) {
    return Holds(types, member.type, matches);
  });
}

// The driver would make a table of such a matrix itself.
void HoistIndexedMatrices(ir::Module& module) {
  ir::ForEach(module, {ir::Op::kExtract}, [&](ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    const Value matrix = function.operand(inst, 0);
    const Value column = function.operand(inst, 1);
    if (!matrix.constant() || column.constant() || builder.TypeInfo(inst).lanes() != 3) return;
    const ir::GlobalId table =
        module.AddGlobal({.name = module.names.Intern("table"),
                          .span = builder.span(),
                          .type = module.types.Pointer(ir::Space::kConstant, module.TypeOf(matrix),
                                                       ir::Access::kRead),
                          .initializer = matrix});
    function.Rewrite(inst, ir::Op::kLoad, {builder.Emit(ir::Op::kAccess, {table, column})});
  });
}

// The tables that the driver would get wrong, and whose bytes are known.
std::vector<ir::GlobalId> FindTables(const ir::Module& module) {
  const ir::Types& types = module.types;
  std::vector<ir::GlobalId> tables;
  uint64_t bytes = 0;
  for (const ir::GlobalId id : module.globals) {
    const ir::Type pointer = types[module[id].type];
    if (pointer.space != ir::Space::kConstant || !module[id].initializer) continue;
    bytes += types[pointer.element].size;
    if (bytes > kMostConstantBytes) return {};
    if (!types[pointer.element].is_vector() &&
        Holds(types, pointer.element, [](const ir::Type& type) { return type.lanes() == 3; }) &&
        !Holds(types, pointer.element,
               [](const ir::Type& type) { return type.of_bools() || type.is_pointer(); })) {
      tables.push_back(id);
    }
  }
  for (uint32_t index = 0; index < module.constants.size() && !tables.empty(); ++index) {
    for (const Value operand : module.constants.Operands(ir::ConstantId(index))) {
      if (operand.global()) std::erase(tables, operand.global());
    }
  }
  return tables;
}

void WrapInUnion(ir::Module& module, ir::Global& table) {
  ir::Types& types = module.types;
  const TypeId type = types.Pointee(table.type);
  std::vector<uint8_t> bytes(RoundUp(types.Stride(type), 4U));
  ir::EncodeConstant(module, table.initializer, bytes);
  ir::ValueList words;
  for (size_t at = 0; at < bytes.size(); at += 4) {
    uint32_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof(word));
    words.push_back(module.U32(word));
  }

  const TypeId array = types.Array(ir::kU32, static_cast<uint32_t>(words.size()));
  const TypeId both =
      types.DeclareStruct(module.names.Intern(Concat(module.names[table.name], "_words")));
  types.DefineStruct(both,
                     {{module.names.Intern("words"), array}, {module.names.Intern("value"), type}},
                     types[array].size, std::max(types[type].alignment, 4U), /*is_union=*/true);
  table.type = types.WithPointee(table.type, both);
  table.initializer = module.Composite(both, {module.Composite(array, words)});
}

}  // namespace

void DefineTablesByWords(ir::Module& module) {
  HoistIndexedMatrices(module);
  const std::vector<ir::GlobalId> tables = FindTables(module);
  if (tables.empty()) return;
  IdMap<ir::GlobalId, bool> wrapped;
  for (const ir::GlobalId id : tables) {
    WrapInUnion(module, module[id]);
    wrapped[id] = true;
  }

  for (const ir::FunctionId id : module.functions) {
    ir::Function& function = module[id];
    ir::Builder builder(module, function);
    for (const ir::InstId inst : function.AllInsts()) {
      for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
        const Value operand = function.operand(inst, index);
        if (!wrapped.Get(operand.global())) continue;
        builder.MoveBefore(inst);
        function.SetOperand(inst, index, builder.AccessElement(operand, 1));
      }
    }
  }
}

}  // namespace refract::opencl
