#include "frontend/opencl/library/builtins.h"

#include "frontend/opencl/library/library.h"

namespace refract::opencl_library {
namespace {

Emitted EmitByFamily(Library& library, ir::Builder& builder, const Call& call) {
  for (const auto family : {EmitLanewise, EmitRelational, EmitIntegerDot, EmitGeometric,
                            EmitConversion, EmitVectorAccess, EmitShuffle, EmitCollective,
                            EmitSubgroupFunction, EmitBitOperation, EmitImageAccess}) {
    if (const Emitted emitted = family(library, builder, call)) return emitted;
  }
  return std::nullopt;
}

// Whether the builtin treats a double only as 64 bits, which a conversion to float would spoil.
bool OnlyMovesBits(std::string_view name) {
  return name == "nan" || name == "bitselect" || name.starts_with("vload") ||
         (name.starts_with("vstore") && name.find("_half") == std::string_view::npos);
}

// Emits the builtin's float overload, between conversions from and to double.
Emitted EmitDemoted(Library& library, ir::Builder& builder, const Call& call) {
  ir::Types& types = builder.types();
  const auto demoted = [&](ir::TypeId type) {
    return types[type].of_floats() && types[type].bits == 64 ? types.WithScalar(type, ir::kF32)
                                                             : type;
  };
  ir::ValueList arguments;
  for (const ir::Value argument : call.arguments) {
    const ir::TypeId type = demoted(builder.TypeOf(argument));
    // We do not fold a constant, so that msl::DemoteDoubles can warn if it is out of range.
    arguments.push_back(type == builder.TypeOf(argument)
                            ? argument
                            : builder.Emit(ir::Op::kConvert, type, {argument}));
  }
  const ir::TypeId result = demoted(call.result);
  const Emitted emitted = EmitByFamily(library, builder, {call.name, result, arguments});
  return emitted && result != call.result ? builder.Convert(call.result, *emitted) : emitted;
}

}  // namespace

Builtins::Builtins(ir::Module& module, Archive archive, Precision precision)
    : library_(std::make_unique<Library>(module, archive, precision)) {}

Builtins::~Builtins() = default;

std::optional<ir::Value> Builtins::Emit(ir::Builder& builder, const Call& call) {
  if (call.arguments.empty()) return std::nullopt;
  return library_->precision().demotes_doubles && !OnlyMovesBits(call.name)
             ? EmitDemoted(*library_, builder, call)
             : EmitByFamily(*library_, builder, call);
}

void Builtins::RoundDivisionsAndRoots() { library_->RoundDivisionsAndRoots(); }

void Builtins::RoundFloatDivisions() { library_->RoundFloatDivisions(); }

void Builtins::KeepSubnormals(Subnormals which) { library_->KeepSubnormals(which); }

}  // namespace refract::opencl_library
