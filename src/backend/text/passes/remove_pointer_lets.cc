#include "backend/text/passes/remove_pointer_lets.h"

#include "ir/rewrite.h"

namespace refract::text {

void RemovePointerLets(ir::Module& module) {
  ir::ForEach(module, {ir::Op::kLet}, [](ir::Builder& builder, ir::InstId let) {
    const ir::Type type = builder.TypeInfo(let);
    if (type.is_pointer() || type.is_handle()) {
      builder.function().Replace(let, builder.function().operand(let, 0));
    }
  });
}

}  // namespace refract::text
