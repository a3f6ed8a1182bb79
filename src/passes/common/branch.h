#pragma once

#include "ir/builder.h"

namespace refract::passes {

// Like Builder::IfElse, but `result` may be void.
template <typename Then, typename Else>
ir::Value Branch(ir::Builder& builder, ir::Value condition, ir::TypeId result, Then then,
                 Else otherwise) {
  if (result != ir::kVoid) return builder.IfElse(condition, result, then, otherwise);
  const ir::InstId inst = builder.If(condition);
  builder.Within(builder.function().first_block(inst), then);
  builder.Within(builder.function().second_block(inst), otherwise);
  return inst;
}

}  // namespace refract::passes
