#include "backend/text/printer.h"

#include <utility>

namespace refract::text {

void Printer::PutPiece(ir::Values values) {
  std::string_view separator;
  for (const ir::Value value : values) Put(std::exchange(separator, ", "), value);
}

void Printer::PrintCall(std::string_view callee, ir::InstId inst) {
  Put(callee, '(', function().operands(inst), ')');
}

void Printer::PrintMemoryFlags(ir::InstId inst, const MemoryFlags& names) {
  std::string_view separator;
  const auto print = [&](ir::Flags flag, std::string_view name) {
    if (Has(function()[inst].flags, flag)) Put(std::exchange(separator, " | "), name);
  };
  print(ir::Flags::kWorkgroupMemory, names.workgroup);
  print(ir::Flags::kStorageMemory, names.storage);
  print(ir::Flags::kTextureMemory, names.texture);
  if (separator.empty()) Put(names.none);
}

bool Printer::PassesObject(ir::GlobalId global) const {
  if (!syntax().has_pointers) return true;
  const ir::Type pointer = types()[module()[global].type];
  // Metal assumes that a reference is the only way to reach its memory, even across a barrier, so
  // shared memory is passed by pointer.
  if (pointer.space == ir::Space::kWorkgroup || pointer.space == ir::Space::kStorage) return false;
  return syntax().has_references ? !context_.types.IsCArray(pointer.element)
                                 : pointer.space == ir::Space::kHandle;
}

std::string Printer::DeclareParameter(ir::Value value) {
  std::string declaration;
  if (const ir::InstId parameter = value.inst()) {
    context_.locals[parameter] = context_.scope.Claim(function().name_of(parameter), "parameter");
    context_.types.Declare(declaration, {Declaration::Role::kParameter, TypeOf(parameter),
                                         context_.locals[parameter]});
    return declaration;
  }

  const ir::Global& global = module()[value.global()];
  const ir::Type pointer = types()[global.type];
  const std::string_view name = context_.scope.Claim(global.name, "variable");
  const bool is_object = PassesObject(value.global());
  context_.globals[value.global()] = {name, !is_object};
  if (types().IsBindingArray(pointer.element) &&
      dialect().Declare(
          declaration, {Declaration::Role::kParameter, pointer.element, name, 0, value.global()})) {
    return declaration;
  }
  if (pointer.space == ir::Space::kHandle) return Concat(NameOf(pointer.element), ' ', name);
  declaration = NameOf(global.type);
  if (is_object && syntax().has_references) declaration.back() = '&';
  return Concat(declaration, ' ', name);
}

}  // namespace refract::text
