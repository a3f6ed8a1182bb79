#include "frontend/opencl/library/builtins.h"

#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {

Builtins::Builtins(ir::Module& module, Archive archive, bool relaxed_math)
    : library_(std::make_unique<Library>(module, archive, relaxed_math)) {}

Builtins::~Builtins() = default;

std::optional<ir::Value> Builtins::Emit(ir::Builder& builder, const Call& call) {
  if (call.arguments.empty()) return std::nullopt;
  for (const auto family : {EmitLanewise, EmitRelational, EmitGeometric, EmitConversion,
                            EmitVectorAccess, EmitShuffle, EmitCollective, EmitImageAccess}) {
    if (const Emitted emitted = family(*library_, builder, call)) return emitted;
  }
  return std::nullopt;
}

void Builtins::RoundDivisionsAndRoots() { library_->RoundDivisionsAndRoots(); }

void Builtins::KeepSubnormals(Subnormals which) { library_->KeepSubnormals(which); }

}  // namespace refract::opencl_library
