#include "backend/text/passes/name_constants.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "base/sort.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "passes/common/add_table.h"

namespace refract::text {
namespace {

using enum ir::Category;

// The ops that can take any operand from memory. Others, such as swizzles, may need a literal.
constexpr ir::OpSet kUsers =
    ir::OpsIn(kArithmetic, kLogic, kShift, kComparison, kBits, kMath, kTranscendental, kVector,
              kMatrix, kPacking, kAtomic) |
    ir::OpSet{Op::kLet,   Op::kVar,    Op::kStore,     Op::kCall,   Op::kReturn,
              Op::kYield, Op::kSelect, Op::kConstruct, Op::kOffset, Op::kAccess};

// Bounds the search, since all that a macro expands to has one span.
constexpr size_t kMaxCandidates = 32;

// Halves and bools are left out, because some drivers cannot keep them in constant memory.
bool CanBeNamed(const ir::Type& type) {
  return (type.is_scalar() || type.is_vector()) &&
         (type.of_integers() || (type.of_floats() && type.bits != 16));
}

uint64_t PlaceOf(const ir::ConstantUse& use) {
  return uint64_t{use.span.begin} << 32 | use.span.end;
}

class Namer {
 public:
  explicit Namer(ir::Module& module) : module_(module) {
    // Ties are broken, so that the output does not depend on the standard library's sort.
    SortBy(module.constant_uses, [](const ir::ConstantUse& use) {
      return std::tuple(PlaceOf(use), use.name.index(), use.value.bits());
    });
  }

  // A table that a pass made has the span of the instruction that first indexed it. It may be a
  // converted copy of the named array, but must not be just a part of it.
  void NameTable(ir::Global& table) {
    const ir::Types& types = module_.types;
    const ir::Type type = types[types.Pointee(table.type)];
    if (!type.is_array()) return;
    for (const ir::ConstantUse& use : UsesAt(table.span)) {
      const ir::Type named = types[module_.TypeOf(use.value)];
      if (module_.names.IsOwn(table.name) && named.is_array() && named.count == type.count &&
          types[named.element].is_array() == types[type.element].is_array())
        table.name = use.name;
    }
  }

  void NameOperands(ir::Builder& builder, ir::InstId inst) {
    ir::Function& function = builder.function();
    std::span<const ir::ConstantUse> uses = UsesAt(builder.span());
    // A library function has the span of its first call, but none of that call's constants.
    if (uses.empty() || module_.names.IsOwn(function.name)) return;
    // The writers need a literal to print a struct's member or a vector's lane by its name.
    if (function.op(inst) == Op::kAccess &&
        !module_.types[builder.TypeInfo(function.operand(inst, 0)).element].is_array())
      return;
    uint64_t taken = 0;  // A bit for each use, so that `f(N, 4)` has the name only once.
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      const Value operand = function.operand(inst, index);
      if (!module_.IsKnown(operand) || !CanBeNamed(builder.TypeInfo(operand))) continue;
      for (size_t use = 0; use < uses.size(); ++use) {
        const Value named = (taken >> use & 1) != 0 ? Value() : ByName(builder, uses[use], operand);
        if (!named) continue;
        function.SetOperand(inst, index, named);
        taken |= uint64_t{1} << use;
        break;
      }
    }
  }

 private:
  std::span<const ir::ConstantUse> UsesAt(Span span) const {
    const std::span uses =
        std::ranges::equal_range(module_.constant_uses, PlaceOf({span}), {}, PlaceOf);
    return uses.first(std::min(uses.size(), kMaxCandidates));
  }

  // Returns nothing if the conversion would round, since a target may round otherwise than we do.
  Value ConvertExactly(Value value, ir::TypeId to) {
    const ir::TypeId from = module_.TypeOf(value);
    if (from == to) return value;
    const Value converted = Fold(module_, Op::kConvert, to, {value}).value;
    return converted && Fold(module_, Op::kConvert, from, {converted}).value == value ? converted
                                                                                      : Value();
  }

  // Computes `operand` from the named constant, or returns nothing if it is another value.
  Value ByName(ir::Builder& builder, const ir::ConstantUse& use, Value operand) {
    const ir::Type wanted = builder.TypeInfo(operand);
    const ir::Type declared = builder.TypeInfo(use.value);
    if (!CanBeNamed(declared)) return {};
    const ir::TypeId type = module_.types.WithScalar(
        builder.TypeOf(use.value), module_.types.ScalarOf(builder.TypeOf(operand)));
    ir::GlobalId& global = globals_[{use.name.index(), use.value.bits()}];
    // A 64-bit constant, as WGSL's abstract numbers are, takes the type of its first use.
    // Otherwise the output might need a type that the device lacks. So does a narrow one, once the
    // code's narrow integers have been widened.
    const bool is_widened = declared.bits < 32 && (module_.properties & ir::kNarrowIntegers) == 0;
    const Value defined = global ? module_[global].initializer
                          : declared.bits == 64 || is_widened
                              ? Fold(module_, Op::kConvert, type, {use.value}).value
                              : use.value;
    const Value converted = defined ? ConvertExactly(defined, type) : Value();
    if (!converted || builder.Splat(converted, wanted.lanes()) != operand) return {};
    if (!global) {
      global = passes::AddTable(module_, ir::Space::kConstant, defined, use.span);
      module_[global].name = use.name;
    }
    return builder.Splat(builder.Convert(type, builder.Load(global)), wanted.lanes());
  }

  ir::Module& module_;
  std::map<std::pair<uint32_t, uint32_t>, ir::GlobalId> globals_;  // By name and value.
};

}  // namespace

void NameConstants(ir::Module& module) {
  if (module.constant_uses.empty()) return;
  Namer namer(module);
  for (const ir::GlobalId id : module.globals) namer.NameTable(module[id]);
  ir::ForEach(module, kUsers,
              [&](ir::Builder& builder, ir::InstId inst) { namer.NameOperands(builder, inst); });
}

}  // namespace refract::text
