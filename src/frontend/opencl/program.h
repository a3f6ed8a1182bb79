#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseMap.h>

#include <deque>
#include <span>

#include "base/diagnostics.h"
#include "frontend/opencl/build_options.h"
#include "frontend/opencl/emit/launch_shape.h"
#include "frontend/opencl/emit/printf.h"
#include "frontend/opencl/globals.h"
#include "frontend/opencl/library/builtins.h"
#include "frontend/opencl/linker.h"
#include "frontend/opencl/types.h"
#include "ir/module.h"

namespace refract::opencl {

// What the functions of all units share while they are lowered into one module.
class Program {
 public:
  Program(const Linker& linker, const BuildOptions& options, opencl_library::Archive archive,
          ir::Module& module);

  // Lowers the kernels, the exported functions and everything that they use. Reports the first
  // error in each function.
  void Lower(Diagnostics& diagnostics);

  // Returns the IR function to call for these argument types; its body is lowered later. An image's
  // texel type (float, int or uint) is part of its IR type, so a function with image parameters
  // gets one copy for each combination of texel types.
  ir::FunctionId FunctionFor(const clang::FunctionDecl& definition,
                             std::span<const ir::TypeId> argument_types);

  ir::Module& module() const { return module_; }
  const Linker& linker() const { return linker_; }
  const BuildOptions& options() const { return options_; }
  TypeLowering& types() { return types_; }
  Globals& globals() { return globals_; }
  LaunchShape& launch_shape() { return launch_shape_; }
  Printf& printf_calls() { return printf_calls_; }
  opencl_library::Builtins& builtins() { return builtins_; }

 private:
  struct Instance {
    const clang::FunctionDecl* definition;
    ir::FunctionId function;
  };

  std::vector<ir::TypeId> ParameterTypes(const clang::FunctionDecl& definition);
  ir::TypeId TexelTypeOf(const clang::ParmVarDecl& image, uint32_t call_depth = 0);
  ir::FunctionId Declare(const clang::FunctionDecl& definition,
                         std::span<const ir::TypeId> parameter_types);
  void AddKernel(const clang::FunctionDecl& kernel);

  ir::Module& module_;
  const Linker& linker_;
  const BuildOptions& options_;
  TypeLowering types_;
  Globals globals_;
  LaunchShape launch_shape_{options_.launches_in_parts};
  Printf printf_calls_{module_};
  opencl_library::Builtins builtins_;
  llvm::DenseMap<const clang::FunctionDecl*, llvm::SmallVector<ir::FunctionId, 1>> callees_;
  llvm::DenseMap<const clang::ParmVarDecl*, ir::TypeId> texel_types_;
  std::deque<Instance> without_body_;
};

}  // namespace refract::opencl
