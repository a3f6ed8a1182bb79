#include "backend/spirv/passes/use_device_space.h"

#include "ir/rewrite.h"

namespace refract::spirv {

void UseDeviceSpace(ir::Module& module) {
  ir::ForEach(module, {Op::kIntegerToPointer}, [&](Builder& builder, InstId inst) {
    const ir::Type pointer = builder.TypeInfo(inst);
    if (pointer.space == Space::kDevice) return;
    const TypeId view =
        module.types.Pointer(Space::kDevice, module.types.RuntimeArray(pointer.element));
    const Value array =
        builder.Emit(Op::kIntegerToPointer, view, {builder.function().operand(inst, 0)});
    builder.function().Replace(inst, builder.AccessElement(array, 0));
  });
}

}  // namespace refract::spirv
