#include "backend/opencl/passes/table_words.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/memoize.h"
#include "base/numbers.h"
#include "ir/builder.h"
#include "ir/map_operands.h"

namespace refract::opencl {
namespace {

constexpr uint32_t kWordSize = 4;
constexpr uint32_t kAddressSize = 8;

// What a table holds: its bytes, and the addresses that only the driver can fill in.
struct Contents {
  struct Address {
    uint32_t offset;
    Value value;
  };
  std::vector<uint8_t> bytes;
  std::vector<Address> addresses;  // In order of offset.
};

Contents ContentsOf(const ir::Module& module, const ir::Global& table, AddressCode code_of) {
  Contents contents;
  contents.bytes.resize(RoundUp(module.types.Stride(module.types.Pointee(table.type)), kWordSize));
  const auto encode = [&](Value address, std::span<uint8_t> place) {
    if (const std::optional<uint64_t> code = code_of(*AddressIn(module, address))) {
      std::memcpy(place.data(), &*code, sizeof(*code));
    } else {
      const auto offset = static_cast<uint32_t>(place.data() - contents.bytes.data());
      contents.addresses.push_back({offset, address});
    }
  };
  ir::EncodeConstant(module, table.initializer, contents.bytes, encode);
  return contents;
}

// Returns an array of words. It uses bytes if the size is no multiple of four, which can happen
// next to an address in a packed struct.
Value ArrayOf(ir::Module& module, std::span<const uint8_t> bytes) {
  const TypeId unit = bytes.size() % kWordSize == 0 ? ir::kU32 : ir::kU8;
  const uint32_t size = module.types[unit].size;
  ir::ValueList units;
  for (size_t at = 0; at < bytes.size(); at += size) {
    uint32_t bits = 0;
    std::memcpy(&bits, &bytes[at], size);
    units.push_back(module.Bits(unit, bits));
  }
  return module.Composite(module.types.Array(unit, static_cast<uint32_t>(units.size())), units);
}

Value WordsOf(ir::Module& module, const Contents& contents, std::string_view name,
              uint32_t alignment) {
  if (contents.addresses.empty()) return ArrayOf(module, contents.bytes);
  std::vector<ir::Member> members;
  ir::ValueList parts;
  const auto add = [&](Value part, uint32_t offset) {
    members.push_back({module.names.Intern(Concat("at", offset)), module.TypeOf(part), offset});
    parts.push_back(part);
  };
  uint32_t end = 0;
  const auto add_bytes_up_to = [&](size_t offset) {
    if (offset > end)
      add(ArrayOf(module, std::span(contents.bytes).subspan(end, offset - end)), end);
  };
  for (const Contents::Address& address : contents.addresses) {
    add_bytes_up_to(address.offset);
    add(address.value, address.offset);
    end = address.offset + kAddressSize;
  }
  add_bytes_up_to(contents.bytes.size());
  const TypeId type = module.types.DeclareStruct(module.names.InternOwn(Concat(name, "_parts")));
  module.types.DefineStruct(type, std::move(members), static_cast<uint32_t>(contents.bytes.size()),
                            alignment);
  return module.Composite(type, parts);
}

// Rewrites references to the tables so that they keep their old types once the tables are unions.
class References {
 public:
  References(ir::Module& module, std::span<const ir::GlobalId> tables) : module_(module) {
    for (const ir::GlobalId id : tables) old_types_[id] = module[id].type;
  }

  // Call it once the tables have their new types.
  Value Mend(Value value) {
    if (IsTable(value)) return module_.Address(old_types_[value.global()], value.global(), 0);
    const ir::ConstantId id = value.constant();
    if (!id || module_.constants[id].operand_count == 0 || AddressIn(module_, value)) return value;
    return Memoize(mended_, id, [&] {
      return ir::MapElements(module_, id, module_.TypeOf(value),
                             [&](Value part) { return Mend(part); });
    });
  }

  Value MendOperand(ir::Builder& builder, Value operand) {
    return IsTable(operand) ? builder.AccessElement(operand, 1) : Mend(operand);
  }

 private:
  bool IsTable(Value value) const { return value.global() && old_types_.Get(value.global()); }

  ir::Module& module_;
  IdMap<ir::GlobalId, TypeId> old_types_;
  IdMap<ir::ConstantId, Value> mended_;
};

}  // namespace

void GiveAsWords(ir::Module& module, std::span<const ir::GlobalId> tables, AddressCode code_of) {
  if (tables.empty()) return;
  ir::Types& types = module.types;
  References references(module, tables);
  std::vector<std::pair<TypeId, Value>> unions;
  for (const ir::GlobalId id : tables) {
    const ir::Global& table = module[id];
    const TypeId type = types.Pointee(table.type);
    const std::string_view name = module.names[table.name];
    const uint32_t alignment = std::max(types[type].alignment, kWordSize);
    const Value words = WordsOf(module, ContentsOf(module, table, code_of), name, alignment);
    const TypeId both = types.DeclareStruct(module.names.InternOwn(Concat(name, "_words")));
    types.DefineStruct(both,
                       {{module.names.Intern("words"), module.TypeOf(words)},
                        {module.names.Intern("value"), type}},
                       types[module.TypeOf(words)].size, alignment, /*is_union=*/true);
    unions.emplace_back(types.WithPointee(table.type, both), module.Composite(both, {words}));
  }
  for (size_t index = 0; index < tables.size(); ++index) {
    module[tables[index]].type = unions[index].first;
    module[tables[index]].initializer = unions[index].second;
  }

  for (const ir::GlobalId id : module.globals)
    module[id].initializer = references.Mend(module[id].initializer);
  ir::MapOperands(module, std::bind_front(&References::MendOperand, &references));
}

}  // namespace refract::opencl
