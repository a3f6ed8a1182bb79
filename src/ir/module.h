#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.h"
#include "base/span.h"
#include "ir/constant.h"
#include "ir/function.h"
#include "ir/type.h"
#include "ir/value.h"
#include "refract/reflection.h"

namespace refract::ir {

enum class OutputRole : uint8_t {
  kLocation,  // The only role of an input: built-in inputs are ops.
  kPosition,
  kClipDistances,
  kDepth,
  kDepthLess,  // A promise that the depth written is at most the fragment's own.
  kDepthGreater,
  kSampleMask,
  kPointSize,
};
constexpr bool IsDepth(OutputRole role) {
  return role == OutputRole::kDepth || role == OutputRole::kDepthLess ||
         role == OutputRole::kDepthGreater;
}

enum class Interpolation : uint8_t { kPerspective, kLinear, kFlat };
enum class Sampling : uint8_t { kCenter, kCentroid, kSample };

// How a global in the input or output space meets the next stage. It belongs to one entry point.
struct Varying {
  OutputRole role = OutputRole::kLocation;
  uint32_t location = 0;
  std::optional<uint32_t> blend_source;
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
  bool invariant = false;
};

// A module-scope variable. As a Value it is its own address. One in the storage space that has
// neither a binding nor a role is a program-scope variable of OpenCL C.
struct Global {
  Name name;
  Span span;
  TypeId type;        // A pointer, which gives the space and the access.
  Value initializer;  // A constant, unless a host supplies the memory. If absent, it is garbage.
  uint32_t alignment = 0;  // What the source promises of its address, if that is unusual.
  bool zeroed = false;     // Workgroup memory that must start as zeros.
  bool aliased = false;    // A buffer that may share its memory with another.
  std::optional<Binding> binding;
  std::optional<HiddenArgument::Kind> role;  // Of a buffer that the source does not name.
  Varying varying;
};

struct Override {
  Name name;
  Span span;
  TypeId type;
  std::optional<uint32_t> id;
  Value initializer;  // A constant, if it has a default.
};

// No function calls an entry point's function, and it returns nothing. Its parameters are an OpenCL
// kernel's; a WGSL entry point has none, and uses globals and invocation ops.
struct EntryPoint {
  FunctionId function;
  Name name;
  Stage stage = Stage::kCompute;
  std::array<Value, 3> workgroup_size;  // Integer constants; absent if chosen at launch.
  Value subgroup_size;                  // An integer constant, if one is required.
  bool is_kernel = false;               // It may use raw pointers, unions and OpenCL's launch ops.
  bool strict_floats = false;           // Infinities, NaNs and signed zeros matter.
  // What the function's last parameters are, in order. The source does not name them, and back ends
  // treat them like the others.
  std::vector<HiddenArgument> hidden_parameters;
};

// What a host keeps for a program's hidden parameters.
struct HostData {
  std::vector<std::string> strings;   // What printf's records name by index.
  std::vector<uint8_t> program_data;  // How the program-scope variables start, less final zeros.
};

// A whole program. Copying one is cheap and deep.
class Module {
 public:
  Names names;
  Types types;
  Constants constants;
  std::vector<Override> overrides;
  std::vector<EntryPoint> entry_points;
  HostData host_data;
  // What the program consists of. Taking an id out of its list removes the thing, and adding one
  // invalidates iterators. Only Prune puts functions in an order.
  std::vector<GlobalId> globals;
  std::vector<FunctionId> functions;

  // References to functions and globals stay valid as more are added.
  FunctionId AddFunction(Function function);
  FunctionId AddFunction(std::string_view name, TypeId result_type = kVoid);
  GlobalId AddGlobal(const Global& global);
  Function& operator[](FunctionId id) { return function_store_[id.index()]; }
  const Function& operator[](FunctionId id) const { return function_store_[id.index()]; }
  Global& operator[](GlobalId id) { return global_store_[id.index()]; }
  const Global& operator[](GlobalId id) const { return global_store_[id.index()]; }

  // Of a constant or a global.
  TypeId TypeOf(Value value) const {
    return value.global() ? (*this)[value.global()].type : constants[value.constant()].type;
  }
  TypeId TypeOf(const Function& function, Value value) const {
    return value.inst() ? function[value.inst()].type : TypeOf(value);
  }

  // Making constants. Given a vector type, Bits, Integer, Float and Number fill every lane.

  Value Bits(TypeId type, uint64_t encoding);
  Value Integer(TypeId type, int64_t value) { return Bits(type, static_cast<uint64_t>(value)); }
  Value Float(TypeId type, double value);    // Rounds to the type.
  Value Number(TypeId type, int64_t value);  // Of any scalar kind.
  Value Bool(bool value) { return Bits(kBool, value ? 1 : 0); }
  Value I32(int32_t value) { return Integer(kI32, value); }
  Value U32(uint32_t value) { return Bits(kU32, value); }
  Value Zero(TypeId type);  // Costs nothing, however large the type.
  // Elements left out are zero; a union takes only its first member. An element may be a global's
  // address. If one is symbolic, all must be given, and the result is symbolic.
  Value Composite(TypeId type, Values elements);
  Value Union(TypeId type, uint32_t member, Value value);
  // The global itself, if that is the same pointer.
  Value Address(TypeId pointer, GlobalId global, int64_t offset);
  // A known constant of the same form as `model`, for a pass that changes types.
  Value Remake(ConstantId model, TypeId type, Values operands);
  Value OverrideValue(uint32_t index);
  Value Expression(Op op, TypeId type, Values operands, Span span);

  // Reading constants.

  // Whether the value is a constant that waits for no override.
  bool IsKnown(Value value) const {
    return value.constant() && !constants[value.constant()].is_symbolic();
  }
  bool IsSymbolic(Value value) const {
    return value.constant() && constants[value.constant()].is_symbolic();
  }
  // Whether the value is known, and all its bits are 0.
  bool IsZero(Value value) const;
  // An element of a known composite. Every lane of a scalar is the scalar. A union has only the
  // member that it sets.
  Value Element(Value value, uint32_t index);
  // If the value is a known integer or bool scalar. A u64 above INT64_MAX wraps.
  std::optional<int64_t> IntegerOf(Value value) const;
  // If the value is a known float scalar.
  std::optional<double> FloatOf(Value value) const;

 private:
  std::deque<Function> function_store_;
  std::deque<Global> global_store_;
};

}  // namespace refract::ir
