#include "backend/kernels/table_addresses.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"
#include "ir/rewrite.h"
#include "passes/common/moved_globals.h"

namespace refract::kernels {
namespace {

using passes::kBufferAlignment;

// Where a table is in the constant data. One that is more aligned than the buffer has several
// copies, each a further 128 bytes past a multiple of its alignment. Wherever the buffer lies, one
// of them is aligned, and kernels use only that one.
struct Room {
  uint64_t offset = 0;
  uint64_t stride = 0;
  uint64_t copies = 1;
};

struct Place {
  Room table;
  uint64_t offset = 0;
};

// A pointer in the constant data, and what it points to.
struct Link {
  Place place;
  Place target;
};

// Adds the tables that are linked to those by pointers, in either direction. A table that points to
// a moved one must move too, since a constant cannot hold a device address. A table that a moved
// one points to must also move, since other programs may follow that pointer.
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

IdMap<GlobalId, Room> MakeRoom(const ir::Module& module, std::span<const GlobalId> tables,
                               std::vector<uint8_t>& bytes) {
  IdMap<GlobalId, Room> rooms;
  size_t end = bytes.size();
  for (const GlobalId id : tables) {
    const ir::Global& table = module[id];
    const ir::TypeId type = module.types.Pointee(table.type);
    const uint64_t alignment = std::max(table.alignment, module.types[type].alignment);
    Room room = {.offset = RoundUp<uint64_t>(end, std::min<uint64_t>(alignment, kBufferAlignment)),
                 .stride = std::max(module.types.Stride(type), 1U)};
    if (alignment > kBufferAlignment) {
      room.stride = RoundUp(room.stride, alignment) + kBufferAlignment;
      room.copies = alignment / kBufferAlignment;
    }
    rooms[id] = room;
    end = room.offset + (room.copies * room.stride);
    ir::LimitInitialBytes(end, table.span);
  }
  bytes.resize(RoundUp<size_t>(end, kBufferAlignment));
  return rooms;
}

Value AddressOf(ir::Builder& builder, GlobalId base, const Place& place) {
  const auto apply = [&](Op op, Value left, uint64_t right) {
    return builder.Emit(op, {left, builder.module().Bits(ir::kU64, right)});
  };
  const Room& room = place.table;
  Value start = builder.Bitcast(ir::kU64, builder.Load(base));
  if (room.copies > 1) {
    const Value first = apply(Op::kAdd, start, room.offset);
    const Value steps = apply(Op::kShr, first, std::countr_zero(kBufferAlignment));
    const Value copy = apply(Op::kAnd, builder.Emit(Op::kNeg, {steps}), room.copies - 1);
    start = builder.Emit(Op::kAdd, {start, apply(Op::kMul, copy, room.stride)});
  }
  return apply(Op::kAdd, start, room.offset + place.offset);
}

// The host does not know where the pointers in the data are, so each invocation stores them before
// it can read one. All invocations store the same values.
void StoreLinks(ir::Module& module, GlobalId base, std::span<const Link> links) {
  const ir::FunctionId id = module.AddFunction("link_constant_data");
  ir::Builder builder(module, module[id]);
  const ir::TypeId place_type = module.types.Pointer(ir::Space::kStorage, ir::kU64);
  for (const auto& [place, target] : links) {
    const bool is_aligned = (place.table.offset + place.offset) % sizeof(uint64_t) == 0;
    const Value pointer =
        builder.Emit(Op::kIntegerToPointer, place_type, {AddressOf(builder, base, place)});
    builder.Emit(Op::kStore, {pointer, AddressOf(builder, base, target)},
                 is_aligned ? ir::Flags::kNone : ir::Flags::kUnaligned);
  }
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t i = 0; i < uses.size(); ++i) {
    if (!std::binary_search(uses[i].globals.begin(), uses[i].globals.end(), base)) continue;
    ir::Builder kernel(module, module[module.entry_points[i].function]);
    kernel.MoveToStart(ir::Function::body());
    kernel.Call(id);
  }
}

// Returns the hidden variable that holds the address of the constant data, adding it if necessary.
GlobalId BaseVariable(ir::Module& module) {
  for (const auto& [id, argument] : module.interface.variables) {
    if (argument.role == ir::Role::kConstantData) return id;
  }
  const ir::Global base = {
      .name = module.names.Intern("constant_data_address"),
      .type = module.types.Pointer(ir::Space::kPrivate, module.types.Vector(ir::kU32, 2))};
  return AddHiddenVariable(module, base, {.role = ir::Role::kConstantData});
}

}  // namespace

void GiveTablesAddresses(ir::Module& module, const std::set<GlobalId>& escaping) {
  const GlobalId base = BaseVariable(module);
  const std::vector<GlobalId> tables = WithLinkedTables(module, escaping);
  std::vector<uint8_t>& bytes = module.interface.constant_data;
  const IdMap<GlobalId, Room> rooms = MakeRoom(module, tables, bytes);
  std::vector<Link> links;
  for (const GlobalId id : tables) {
    const Room room = rooms.Get(id);
    const std::span<uint8_t> first = std::span(bytes).subspan(room.offset, room.stride);
    const auto note_link = [&](Value address, std::span<uint8_t> place) {
      const auto [target, offset] = AddressIn(module, address).value();
      links.push_back({{room, static_cast<uint64_t>(place.data() - first.data())},
                       {rooms.Get(target), static_cast<uint64_t>(offset)}});
    };
    EncodeConstant(module, module[id].initializer, first, note_link);
    for (uint64_t copy = 1; copy < room.copies; ++copy) {
      std::ranges::copy(first, &bytes[room.offset + (copy * room.stride)]);
    }
  }

  const auto locate = [&](ir::Builder& builder, GlobalId id) {
    return builder.Emit(Op::kIntegerToPointer, module[id].type,
                        {AddressOf(builder, base, {rooms.Get(id)})});
  };
  passes::MovedGlobals(module, tables, locate).ReplaceUses();
  ir::Prune(module);
  if (!links.empty()) StoreLinks(module, base, links);
  ir::Prune(module);
}

}  // namespace refract::kernels
