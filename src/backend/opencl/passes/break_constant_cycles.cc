#include "backend/opencl/passes/break_constant_cycles.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backend/opencl/passes/table_words.h"
#include "ir/constant_memory.h"
#include "ir/rewrite.h"

namespace refract::opencl {
namespace {

// The low 32 bits of a code are the offset. The high 32 bits are this tag plus the table's number,
// which puts the code far above any real address.
constexpr uint32_t kFirstTag = 0x8000'0000;

// Returns the constants that are in a cycle or lead to one, in the module's order. As in a
// topological sort, we keep removing the constants that point to no remaining constant. The cyclic
// ones are those that are left.
std::vector<GlobalId> FindCyclicTables(const ir::Module& module) {
  IdMap<GlobalId, uint32_t> targets_left;
  IdMap<GlobalId, std::vector<GlobalId>> holders;
  std::vector<GlobalId> taken;
  for (const GlobalId id : module.globals) {
    if (module[id].initializer) {
      ir::ForEachAddress(module, module[id].initializer, [&](Value address, ir::ConstantPath) {
        holders[AddressIn(module, address)->global].push_back(id);
        ++targets_left[id];
      });
    }
    if (targets_left.Get(id) == 0) taken.push_back(id);
  }
  for (size_t next = 0; next < taken.size(); ++next) {
    for (const GlobalId holder : holders[taken[next]]) {
      if (--targets_left[holder] == 0) taken.push_back(holder);
    }
  }
  std::vector<GlobalId> left = module.globals;
  std::erase_if(left, [&](GlobalId id) { return targets_left.Get(id) == 0; });
  return left;
}

// Adds the function that turns a code into a pointer to bytes. It returns a real address unchanged.
ir::FunctionId AddDecoder(ir::Module& module, std::span<const GlobalId> tables, ir::TypeId bytes) {
  const ir::FunctionId id = module.AddFunction("decode_address", bytes);
  ir::Function& function = module[id];
  const Value pointer = function.AddParameter(bytes, module.names.Intern("pointer"));
  ir::Builder builder(module, function);
  const Value code =
      builder.Named("code", builder.Emit(Op::kPointerToInteger, ir::kU64, {pointer}));
  const Value offset = builder.Named("offset", builder.Convert(ir::kU32, code));
  const Value tag =
      builder.Convert(ir::kU32, builder.Emit(Op::kShr, {code, builder.Like(code, 32)}));
  const ir::InstId choice = builder.Switch(tag);
  for (uint32_t number = 0; number < tables.size(); ++number) {
    builder.Within(builder.AddCase(choice, {builder.U32(kFirstTag + number)}), [&] {
      const Value start = builder.Emit(Op::kPointerCast, bytes, {tables[number]});
      builder.Emit(Op::kReturn, {builder.Emit(Op::kOffset, {start, offset})});
    });
  }
  builder.AddCase(choice, {}, /*is_default=*/true);
  builder.Emit(Op::kReturn, {pointer});
  return id;
}

}  // namespace

void BreakConstantCycles(ir::Module& module) {
  const std::vector<GlobalId> tables = FindCyclicTables(module);
  if (tables.empty()) return;
  IdMap<GlobalId, uint32_t> tags;
  for (uint32_t number = 0; number < tables.size(); ++number)
    tags[tables[number]] = kFirstTag + number;
  GiveAsWords(module, tables, [&](ir::ConstantAddress address) -> std::optional<uint64_t> {
    const uint64_t tag = tags.Get(address.global);
    if (tag == 0) return std::nullopt;
    return tag << 32 | static_cast<uint32_t>(address.offset);
  });

  const ir::TypeId bytes = module.types.Pointer(ir::Space::kConstant, ir::kU8, ir::Access::kRead);
  const ir::FunctionId decoder = AddDecoder(module, tables, bytes);
  ir::ForEach(module, {Op::kLoad, Op::kExtract, Op::kIntegerToPointer},
              [&](ir::Builder& builder, ir::InstId inst) {
                const ir::Type type = builder.TypeInfo(inst);
                if (!type.is_pointer() || type.space != ir::Space::kConstant) return;
                ir::Function& function = builder.function();
                const ir::Inst record = function[inst];
                const Value stored =
                    builder.Emit(record.op, record.type, function.operands(inst), record.flags);
                const Value decoded =
                    builder.Call(decoder, {builder.Emit(Op::kPointerCast, bytes, {stored})});
                function.Rewrite(inst, Op::kPointerCast, {decoded});
                function.SetFlags(inst, ir::Flags::kNone);
              });
  ir::Prune(module);
}

}  // namespace refract::opencl
