// What the families of builtins share: the archive, and the functions already in the module.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/opencl/library/archive.h"
#include "frontend/opencl/library/builtins.h"
#include "frontend/opencl/library/importer.h"
#include "frontend/opencl/library/rounding.h"
#include "ir/builder.h"
#include "ir/composites.h"
#include "ir/ops/formula.h"

namespace refract::opencl_library {

// Whether every OpenCL target has the builtin, so that the OpenCL C writer may call it instead of
// printing our implementation.
enum class Native : bool { kNo, kYes };

class Library {
 public:
  using Body = absl::FunctionRef<ir::Value(ir::Builder&, ir::Values parameters)>;

  Library(ir::Module& module, Archive archive, Precision precision)
      : module_(module), importer_(module, archive), precision_(precision) {}

  Precision precision() const { return precision_; }

  // Emits a call of a helper function whose code `body` emits. The helper is created once for each
  // overload of a builtin.
  ir::Value Outline(ir::Builder& builder, const Call& call, Body body,
                    Native native = Native::kYes);

  // Calls a function of source/, as compiled for the scalar type `variant`. If there is no half
  // variant, the float one is used. The arguments are converted to its parameters' types.
  ir::Value CallArchived(ir::Builder& builder, std::string_view name, ir::TypeId variant,
                         ir::Values arguments);

  // Calls a scalar function of source/ once for each lane of `result`, and converts what it
  // returns. The first argument's type picks the variant. A scalar argument is passed to every
  // call.
  ir::Value CallForEachLane(ir::Builder& builder, std::string_view name, ir::TypeId result,
                            ir::Values arguments);

  // Rounds each lane of a float or a double to the format of `width` bits, and returns its
  // encoding.
  ir::Value Encode(ir::Builder& builder, ir::Value x, uint32_t width, Rounding rounding);

  void RoundDivisionsAndRoots();
  void RoundFloatDivisions();
  void KeepSubnormals(Subnormals which);

 private:
  ir::Module& module_;
  Importer importer_;
  Precision precision_;
  std::map<std::string, ir::FunctionId> outlined_;
};

// Each family returns nothing, and emits nothing, for a builtin that is not its own.
using Emitted = std::optional<ir::Value>;
Emitted EmitLanewise(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitRelational(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitGeometric(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitConversion(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitVectorAccess(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitShuffle(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitCollective(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitSubgroupFunction(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitIntegerDot(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitBitOperation(Library& library, ir::Builder& builder, const Call& call);
Emitted EmitImageAccess(Library& library, ir::Builder& builder, const Call& call);

// Removes `prefix` from `text` if it is there, and returns whether it was.
inline bool Consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// The row of a table that has this name, or null.
template <typename Row, size_t kSize>
const Row* FindRow(const Row (&table)[kSize], std::string_view name) {
  for (const Row& row : table) {
    if (row.name == name) return &row;
  }
  return nullptr;
}

// Makes a scalar or vector from `make(lane)`.
template <typename Make>
ir::Value FromLanes(ir::Builder& builder, ir::TypeId type, Make make) {
  return ir::Formula(builder).Build(type, make);
}

// Converts each lane to another scalar type.
inline ir::Value ConvertLanes(ir::Builder& builder, ir::TypeId scalar, ir::Value value) {
  return builder.Convert(builder.types().WithScalar(builder.TypeOf(value), scalar), value);
}

// Reinterprets the value as signed or unsigned integers of the same width.
inline ir::Value AsIntegers(ir::Builder& builder, ir::TypeKind kind, ir::Value value) {
  const ir::TypeId scalar = ir::Types::Scalar(kind, builder.TypeInfo(value).bits);
  return builder.Bitcast(builder.types().WithScalar(builder.TypeOf(value), scalar), value);
}

inline ir::Value IsNonzero(ir::Builder& builder, ir::Value value) {
  return builder.Emit(ir::Op::kNe, {value, builder.Like(value, 0)});
}

// Whether each lane's top bit is set.
inline ir::Value TopBit(ir::Builder& builder, ir::Value value) {
  const ir::Value bits = AsIntegers(builder, ir::TypeKind::kSigned, value);
  return builder.Emit(ir::Op::kLt, {bits, builder.Like(bits, 0)});
}

}  // namespace refract::opencl_library
