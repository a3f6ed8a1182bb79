#include "backend/msl/passes/guard_stores_after_discard.h"

#include <algorithm>

#include "passes/shader/suppress_writes.h"

namespace refract::msl {

void GuardStoresAfterDiscard(ir::Module& module) {
  const auto is_writable = [&](ir::GlobalId id) {
    const ir::Type pointer = module.types[module[id].type];
    if (pointer.space == ir::Space::kStorage) return pointer.access != ir::Access::kRead;
    return module.types[pointer.element].texture.access != ir::Access::kRead;
  };
  passes::SuppressWritesOnceDiscarded(module, [&](const ir::CallGraph::Uses& uses) {
    return uses.ops.Has(ir::Op::kIntegerToPointer) ||
           std::ranges::any_of(uses.globals, is_writable);
  });
}

}  // namespace refract::msl
