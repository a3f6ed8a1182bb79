// The ir folder defines the intermediate representation that front ends produce, passes rewrite and
// back ends print. It is typed SSA with structured control flow; docs/ir.md describes it.
//
// Start with Module in this file, then read function.h (instructions and blocks), op.h (the
// instruction set) and type.h. To write a pass, use pass.h, builder.h and rewrite.h. op_table.h has
// the one row that defines each op.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/names.h"
#include "base/span.h"
#include "base/stable_list.h"
#include "ir/constant.h"
#include "ir/function.h"
#include "ir/interface.h"
#include "ir/type.h"
#include "ir/value.h"
#include "refract/reflection.h"

namespace refract::ir {

enum class OutputRole : uint8_t {
  kLocation,  // Every input has this role, because built-in inputs are ops and not globals.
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

// Describes a global in the input or output space, which passes a value between pipeline stages.
// Such a global belongs to one entry point.
struct Varying {
  OutputRole role = OutputRole::kLocation;
  uint32_t location = 0;
  std::optional<uint32_t> blend_source;
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
  bool invariant = false;
};

// A module-scope variable. Used as a Value, a global stands for its address. A global in the
// storage space that has no binding and is not a hidden variable is a program-scope variable of
// OpenCL C.
struct Global {
  Name name;
  Span span;
  TypeId type;  // A pointer, which gives the space and the access.
  // A constant. If it is absent, the host supplies the memory or the contents start undefined.
  Value initializer;
  uint32_t alignment = 0;    // The alignment that the source promises, or 0 for the type's own.
  bool zeroed = false;       // Workgroup memory that must start as zeros.
  bool aliased = false;      // A buffer that may share its memory with another.
  bool coherent = false;     // A buffer or a texture whose accesses must bypass private caches.
  bool large_table = false;  // A private variable that is never written, and belongs in a buffer.
  std::optional<Binding> binding;
  Varying varying;
  std::optional<DescriptorPart> part;  // Set if the binding is not one plain descriptor.
};

struct Override {
  Name name;
  Span span;
  TypeId type;
  std::optional<uint32_t> id;
  Value initializer;  // A constant, if it has a default.
};

// An entry point's function is never called by another function, and returns nothing. An OpenCL
// kernel's function has the kernel's parameters. A WGSL entry point's function has no parameters,
// and reads its inputs from globals and invocation ops.
struct EntryPoint {
  FunctionId function;
  Name name;
  Stage stage = Stage::kCompute;
  std::array<Value, 3> workgroup_size;  // Integer constants; absent if chosen at launch.
  Value subgroup_size;                  // An integer constant, if one is required.
  bool is_kernel = false;               // It may use raw pointers, unions and OpenCL's launch ops.
  bool strict_floats = false;           // Infinities, NaNs and signed zeros matter.
  bool early_tests = false;  // Depth and stencil are tested before a fragment stage runs.
  // If the stage runs for each sample, fragment_position is the sample's and not the pixel's.
  bool sample_positions = false;
  // What the host passes: the source's own arguments, and then the hidden ones. See interface.h.
  std::vector<Argument> arguments;
  std::vector<ArgumentBlock> blocks;
  std::string target_name;  // The name that a writer gave it, if that writer chooses names.
};

// A place where the source uses a module-scope constant by its name. The instruction there has only
// the value as its operand, so passes see a plain constant. Text output puts the name back.
struct ConstantUse {
  Span span;  // The span of the instruction that takes the value.
  Name name;
  Value value;
};

using Properties = uint64_t;  // A set of the properties in properties.h.

// A whole program. A copy is deep, and is cheap because the storage is mostly flat arrays.
class Module {
 public:
  Names names;
  Types types;
  Constants constants;
  std::vector<Override> overrides;
  std::vector<EntryPoint> entry_points;
  Interface interface;
  std::vector<ConstantUse> constant_uses;
  std::vector<ConstantUse> named_constants;  // The source's own, each with its declaration's span.
  bool had_overrides = false;                // It is set when they are given their values.
  // What the module may still contain. A front end states it, and the passes' runner updates it.
  Properties properties = ~Properties{0};
  // The globals and functions that are part of the program. To remove one, take its id out of the
  // list. Adding one invalidates iterators. The functions are in no particular order, except that
  // Prune puts callees before their callers.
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

  // This overload takes only a constant or a global.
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
  Value Number(TypeId type, int64_t value);  // Takes a bool, integer or float type.
  Value Bool(bool value) { return Bits(kBool, value ? 1 : 0); }
  Value I32(int32_t value) { return Integer(kI32, value); }
  Value U32(uint32_t value) { return Bits(kU32, value); }
  Value Zero(TypeId type);  // Costs nothing, however large the type.
  // Elements left out are zero; a union takes only its first member. An element may be a global's
  // address. If one is symbolic, all must be given, and the result is symbolic.
  Value Composite(TypeId type, Values elements);
  Value Union(TypeId type, uint32_t member, Value value);
  // Makes a pointer to `offset` bytes into the global. Returns the global itself if the offset is 0
  // and the types match.
  Value Address(TypeId pointer, GlobalId global, int64_t offset);
  // Makes a known constant like `model`, but with another type and other operands. Passes that
  // change types use this.
  Value Remake(ConstantId model, TypeId type, Values operands);
  Value OverrideValue(uint32_t index);
  Value Expression(Op op, TypeId type, Values operands, Span span);

  // Reading constants.

  // Whether the value is a constant that depends on no override. One that does is "symbolic".
  bool IsKnown(Value value) const {
    return value.constant() && !constants[value.constant()].is_symbolic();
  }
  bool IsSymbolic(Value value) const {
    return value.constant() && constants[value.constant()].is_symbolic();
  }
  // Whether the value is known, and all its bits are 0.
  bool IsZero(Value value) const;
  // Returns an element of a known composite. A scalar returns itself for every index, and a union
  // returns the member that it sets.
  Value Element(Value value, uint32_t index);
  // Returns the value of a known integer or bool scalar. A u64 above INT64_MAX wraps.
  std::optional<int64_t> IntegerOf(Value value) const;
  // Returns the value of a known float scalar.
  std::optional<double> FloatOf(Value value) const;
  // Returns the entry point's workgroup size, unless the launch or an override chooses it.
  std::optional<std::array<uint32_t, 3>> WorkgroupSizeOf(const EntryPoint& entry) const;

 private:
  Value InternBits(TypeId type, uint64_t encoding);

  StableList<Function> function_store_;
  StableList<Global> global_store_;
  // Most constants that are asked for are small indices and bools, so these skip the hash table.
  std::array<std::array<Value, 16>, kAbstractInt.index() + 1> small_scalars_;
};

class Builder;

}  // namespace refract::ir

// Nearly every line of a front end, a pass or a writer uses one of these, so they need no prefix.
namespace refract {
using ir::Builder;
using ir::Flags;
using ir::FunctionId;
using ir::GlobalId;
using ir::InstId;
using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::Value;
using ir::ValueList;
using ir::Values;
}  // namespace refract
