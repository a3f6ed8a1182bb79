#include "backend/glsl/passes/assign_slots.h"

#include <algorithm>

#include "backend/common/bindings.h"
#include "backend/glsl/layout.h"
#include "backend/glsl/passes/slot_table.h"
#include "base/numbers.h"

namespace refract::glsl {
namespace {

using Kind = Slot::Kind;

// A resource that the code no longer uses is in no table.
Kind TableOf(const ir::Module& module, const ir::Argument& argument) {
  const GlobalId id = argument.value.global();
  if (!id || !std::binary_search(module.globals.begin(), module.globals.end(), id))
    return Kind::kNone;
  const ir::Type pointer = module.types[module[id].type];
  if (pointer.space == Space::kUniform) return Kind::kUniformBlock;
  if (pointer.space == Space::kStorage) return Kind::kStorageBlock;
  const ir::Type handle = module.types[pointer.element];
  if (handle.kind != ir::TypeKind::kTexture) return Kind::kNone;
  return handle.texture.kind == ir::TextureClass::kStorage ? Kind::kImageUnit : Kind::kTextureUnit;
}

void FollowRemaps(const ir::Module& module, const Options& options, ir::EntryPoint& entry) {
  for (ir::Argument& argument : entry.arguments) {
    const std::optional<Binding> from = BindingOf(module, argument);
    const std::optional<Binding> to = from ? FindRemap(options.bindings, *from) : std::nullopt;
    if (!to) continue;
    const ir::Global& global = module[argument.value.global()];
    if (to->group != 0) {
      Refuse(DiagnosticCode::kInvalidBinding, global.span, "OpenGL has no groups, so '",
             module.names[global.name], "' cannot go to group ", to->group);
    }
    const Kind kind = TableOf(module, argument);
    const uint32_t element = global.part ? global.part->element : 0;
    if (kind != Kind::kNone) argument.slot = {.kind = kind, .index = to->binding + element};
  }
}

// There is only one block so far: that of the hidden values, or of a kernel's arguments.
void PlaceHiddenValues(ir::Module& module, ir::EntryPoint& entry, uint32_t index) {
  ir::ArgumentBlock& block = entry.blocks.front();
  block.slot.index = index;
  for (ir::Argument& argument : entry.arguments) {
    if (argument.slot.kind == Kind::kBlock) argument.slot.index = index;
  }
  for (const GlobalId id : module.globals) {
    const ir::Type pointer = module.types[module[id].type];
    if (entry.is_kernel ? pointer.space == Space::kUniform : pointer.element == block.type)
      module[id].binding = {0, index};
  }
}

}  // namespace

void AssignSlots(ir::Module& module, const Options& options) {
  if (module.entry_points.empty()) return;
  ir::EntryPoint& entry = module.entry_points.front();
  if (!entry.is_kernel) FollowRemaps(module, options, entry);
  for (const Kind kind :
       {Kind::kUniformBlock, Kind::kStorageBlock, Kind::kTextureUnit, Kind::kImageUnit}) {
    SlotTable table(entry, kind);
    for (ir::Argument& argument : entry.arguments) {
      if (argument.slot.kind == kind || TableOf(module, argument) != kind) continue;
      argument.slot = {.kind = kind, .index = table.Take()};
    }
  }
  RequireDistinctPlaces(module);
  if (!entry.blocks.empty()) {
    PlaceHiddenValues(module, entry, SlotTable(entry, Kind::kUniformBlock).Take());
  }

  for (ir::Argument& argument : entry.arguments) {
    if (TableOf(module, argument) == Kind::kNone) continue;
    ir::Global& global = module[argument.value.global()];
    if (!global.binding) {
      // Immediate data is a value, which the host puts in a block of whole rows.
      argument.slot.kind = Kind::kBlock;
      const TypeId contents = module.types.Pointee(global.type);
      const TypeId block = module.types.DeclareStruct(module.names.InternOwn("Immediates"));
      module.types.DefineStruct(block, {{global.name, contents}},
                                RoundUp(module.types[contents].size, kRowBytes), kRowBytes);
      entry.blocks.push_back({block, argument.slot});
    }
    global.binding = {0, argument.slot.index};
  }
}

}  // namespace refract::glsl
