#include "backend/wgsl/uniform_layout.h"

#include <cstdint>

#include "base/numbers.h"
#include "ir/type_parts.h"

namespace refract::wgsl_writer {
namespace {

using ir::TypeId;

// Without the extension, arrays and structs are placed and padded to rows of 16 bytes.
bool BreaksRowRules(const ir::Types& types, TypeId id) {
  constexpr uint32_t kRow = 16;
  if (types[id].is_array()) return types.Stride(types[id].element) % kRow != 0;
  if (!types[id].is_struct()) return false;
  uint32_t first_free = 0;
  for (const ir::Member& member : types.StructOf(id).members) {
    const ir::Type type = types[member.type];
    const bool is_aggregate = type.is_array() || type.is_struct();
    if (member.offset < first_free || (is_aggregate && member.offset % kRow != 0)) return true;
    if (type.is_struct()) first_free = member.offset + RoundUp(type.size, kRow);
  }
  return false;
}

}  // namespace

bool NeedsStandardLayout(const ir::Types& types, TypeId id) {
  return ir::TypePredicate<>(types, [&](TypeId part) { return BreaksRowRules(types, part); })(id);
}

}  // namespace refract::wgsl_writer
