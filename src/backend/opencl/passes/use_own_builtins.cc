#include "backend/opencl/passes/use_own_builtins.h"

#include <string_view>

namespace refract::opencl {
namespace {

void UseOwn(ir::Module& module, bool (*matches)(std::string_view builtin)) {
  for (const ir::FunctionId id : module.functions) {
    Name& builtin = module[id].opencl_builtin;
    if (builtin && matches(module.names[builtin])) builtin = {};
  }
}

}  // namespace

void UseOwnNormalize(ir::Module& module) {
  UseOwn(module, [](std::string_view name) { return name == "normalize"; });
}

void UseOwnSaturation(ir::Module& module) {
  UseOwn(module, [](std::string_view name) {
    return name.starts_with("convert_") && name.find("_sat") != std::string_view::npos;
  });
}

}  // namespace refract::opencl
