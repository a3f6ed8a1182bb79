#include "backend/spirv/pass_tables_by_address.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"
#include "ir/rewrite.h"
#include "passes/moved_globals.h"

namespace refract::spirv {
namespace {

using ir::GlobalId;
using ir::Op;
using ir::Value;

// A pointer in the constant data, as the offsets of the pointer and of what it points to.
struct Link {
  uint64_t place;
  uint64_t target;
};

// A table that points to one that moves must move too, since a constant cannot hold a device
// address. So must one that a moved table points to, since other programs may follow that pointer.
std::vector<GlobalId> WithLinkedTables(const ir::Module& module, const std::set<GlobalId>& tables) {
  std::multimap<GlobalId, GlobalId> neighbors;
  for (const GlobalId id : module.globals) {
    if (!module[id].initializer) continue;
    ForEachAddress(module, module[id].initializer, [&](Value address, ir::ConstantPath /*path*/) {
      const GlobalId target = AddressIn(module, address)->global;
      neighbors.emplace(id, target);
      neighbors.emplace(target, id);
    });
  }
  std::set<GlobalId> seen = tables;
  std::vector<GlobalId> linked(tables.begin(), tables.end());
  for (size_t next = 0; next < linked.size(); ++next) {
    for (auto [at, end] = neighbors.equal_range(linked[next]); at != end; ++at) {
      if (seen.insert(at->second).second) linked.push_back(at->second);
    }
  }
  return linked;
}

IdMap<GlobalId, uint64_t> MakeRoom(const ir::Module& module, std::span<const GlobalId> tables,
                                   std::vector<uint8_t>& bytes) {
  IdMap<GlobalId, uint64_t> offsets;
  size_t end = bytes.size();
  for (const GlobalId id : tables) {
    const ir::Global& table = module[id];
    if (table.alignment > passes::kBufferAlignment) {
      Refuse(table.span,
             Concat("on Vulkan, a constant that is aligned to more than ", passes::kBufferAlignment,
                    " bytes cannot have its address stored in a buffer or used as a number"));
    }
    const ir::TypeId type = module.types.Pointee(table.type);
    offsets[id] = RoundUp<size_t>(end, std::max(table.alignment, module.types[type].alignment));
    end = offsets[id] + std::max(module.types.Stride(type), 1U);
    ir::LimitInitialBytes(end, table.span);
  }
  bytes.resize(RoundUp<size_t>(end, passes::kBufferAlignment));
  return offsets;
}

Value AddressAt(ir::Builder& builder, GlobalId base, uint64_t offset) {
  const Value start = builder.Bitcast(ir::kU64, builder.Load(base));
  return builder.Emit(Op::kAdd, {start, builder.module().Bits(ir::kU64, offset)});
}

// The host knows nothing of the pointers, so each invocation stores them before it can read one.
// All store the same values.
void StoreLinks(ir::Module& module, GlobalId base, std::span<const Link> links) {
  const ir::FunctionId id = module.AddFunction("link_constant_data");
  ir::Builder builder(module, module[id]);
  const ir::TypeId place_type = module.types.Pointer(ir::Space::kStorage, ir::kU64);
  for (const auto [place, target] : links) {
    const Value pointer =
        builder.Emit(Op::kIntegerToPointer, place_type, {AddressAt(builder, base, place)});
    builder.Emit(Op::kStore, {pointer, AddressAt(builder, base, target)},
                 place % sizeof(uint64_t) == 0 ? ir::Flags::kNone : ir::Flags::kUnaligned);
  }
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t i = 0; i < uses.size(); ++i) {
    if (!std::binary_search(uses[i].globals.begin(), uses[i].globals.end(), base)) continue;
    ir::Builder kernel(module, module[module.entry_points[i].function]);
    kernel.MoveToStart(ir::Function::body());
    kernel.Call(id);
  }
}

}  // namespace

void PassTablesByAddress(ir::Module& module, const std::set<GlobalId>& escaping, GlobalId base,
                         Reflection& reflection) {
  const std::vector<GlobalId> tables = WithLinkedTables(module, escaping);
  std::vector<uint8_t>& bytes = reflection.constant_data;
  const IdMap<GlobalId, uint64_t> offsets = MakeRoom(module, tables, bytes);
  std::vector<Link> links;
  const auto note_link = [&](Value address, std::span<uint8_t> place) {
    const auto [target, offset] = AddressIn(module, address).value();
    links.push_back({static_cast<uint64_t>(place.data() - bytes.data()),
                     offsets.Get(target) + static_cast<uint64_t>(offset)});
  };
  for (const GlobalId id : tables) {
    EncodeConstant(module, module[id].initializer, std::span(bytes).subspan(offsets.Get(id)),
                   note_link);
  }

  const auto locate = [&](ir::Builder& builder, GlobalId id) {
    return builder.Emit(Op::kIntegerToPointer, module[id].type,
                        {AddressAt(builder, base, offsets.Get(id))});
  };
  passes::MovedGlobals(module, tables, locate).ReplaceUses();
  ir::Prune(module);
  if (!links.empty()) StoreLinks(module, base, links);
  ir::Prune(module);
}

}  // namespace refract::spirv
