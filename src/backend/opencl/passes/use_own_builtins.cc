#include "backend/opencl/passes/use_own_builtins.h"

namespace refract::opencl {
namespace {

void UseOwn(ir::Module& module, ir::BuiltinKind kind) {
  for (const ir::FunctionId id : module.functions) {
    if (module[id].builtin.kind == kind) module[id].builtin = {};
  }
}

}  // namespace

void UseOwnNormalize(ir::Module& module) { UseOwn(module, ir::BuiltinKind::kNormalize); }

void UseOwnSaturation(ir::Module& module) {
  UseOwn(module, ir::BuiltinKind::kSaturatingConversion);
}

}  // namespace refract::opencl
