#include "backend/kernels/bind_kernel_memory.h"

#include <cstdint>
#include <vector>

#include "backend/kernels/specialization_constants.h"
#include "base/concat.h"
#include "ir/builder.h"

namespace refract::kernels {
namespace {

// A host rounds the size of a local pointer's memory up to this.
constexpr uint32_t kLocalBytesUnit = 128;

// Returns the array behind a local pointer, whose size in bytes is specialization constant `id`.
TypeId LocalArray(ir::Module& module, TypeId element, Name name, uint32_t id) {
  const Value bytes =
      AddSpecializationConstant(module, Concat(module.names[name], "_bytes"), id, kLocalBytesUnit);
  const uint32_t stride = module.types.Stride(element);
  const Value padded = module.Expression(Op::kAdd, ir::kU32, {bytes, module.U32(stride - 1)}, {});
  const Value count = module.Expression(Op::kDiv, ir::kU32, {padded, module.U32(stride)}, {});
  return module.types.OverrideSizedArray(element, count);
}

// Makes the argument a global, and returns the value that replaces its parameter.
Value Bind(ir::Builder& builder, ir::Argument& argument) {
  ir::Module& module = builder.module();
  ir::Types& types = module.types;
  const TypeId id = builder.TypeOf(argument.value);
  const ir::Type type = types[id];
  // An alias is one of the source's images with another component type, and shares its descriptor.
  const bool is_alias = argument.role == ir::Role::kImageAlias;
  ir::Global global = {
      .name = builder.function().name_of(argument.value.inst()),
      .span = builder.span(),
      .binding = Binding{.binding = is_alias ? argument.resource : argument.slot.index}};
  if (type.is_handle()) {
    global.type = types.Pointer(Space::kHandle, id, ir::Access::kRead);
    return builder.Load(argument.value = module.AddGlobal(global));
  }

  const TypeId element = types[type.element].size == 0 ? ir::kU8 : type.element;
  if (type.space == Space::kWorkgroup) {
    global.type =
        types.Pointer(type.space, LocalArray(module, element, global.name, argument.slot.index));
    global.binding.reset();
  } else {
    // A kernel may cast const away, and write the same buffer through another argument.
    const auto access = type.space == Space::kConstant ? ir::Access::kRead : ir::Access::kReadWrite;
    global.type = types.Pointer(type.space, types.RuntimeArray(element), access);
    global.aliased = !argument.role;
  }
  argument.value =
      argument.role ? AddHiddenVariable(module, global, argument) : module.AddGlobal(global);
  return builder.Emit(Op::kPointerCast, id, {argument.value});
}

}  // namespace

void BindKernelMemory(ir::Module& module) {
  for (ir::EntryPoint& kernel : module.entry_points) {
    ir::Function& function = module[kernel.function];
    ir::Builder builder(module, function);
    builder.MoveToStart(ir::Function::body());
    for (ir::Argument& argument : kernel.arguments) {
      const ir::InstId parameter = argument.value.inst();
      if (!parameter || IsPassedByValue(builder.TypeInfo(parameter))) continue;
      builder.SetSpan(function.span_of(parameter));
      function.Replace(parameter, Bind(builder, argument));
      std::erase(function.parameters, parameter);
    }
  }
}

}  // namespace refract::kernels
