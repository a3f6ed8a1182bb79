// The pass has two steps. First each instruction that computes with doubles gets floats instead,
// with conversions where a value comes from memory or goes to it. The doubles that remain are only
// moved about, so the second step can replace their type with u64.
#include "passes/legalize/demote_doubles.h"

#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/memoize.h"
#include "ir/analysis.h"
#include "ir/composites.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "passes/common/replace_types.h"

namespace refract::passes {
namespace {

using ir::kF32, ir::kF64, ir::kU32, ir::kU64;

// A double's fraction has this many more bits than a float's.
constexpr int64_t kExtraBits = 52 - 23;
// The difference between the two exponent biases, in the position of a double's exponent.
constexpr int64_t kExtraBias = int64_t{1023 - 127} << 52;
constexpr int64_t kDoubleInfinity = int64_t{0x7ff} << 52;
constexpr int64_t kFloatInfinity = 0x7f800000;
constexpr int64_t kSmallestFloat = 0x00800000;
constexpr int64_t kFloatSign = 0x80000000;

Value With(Builder& b, Op op, Value x, int64_t constant) {
  return b.Emit(op, {x, b.Like(x, constant)});
}

// Rounds to nearest, with ties to even. A result that would be subnormal is zero, as it may be
// anywhere else on a GPU.
Value FromDouble(Builder& b, Value x) {
  const Value bits = b.Bitcast(kU64, x);
  const Value size = b.Named("size", With(b, Op::kAnd, bits, INT64_MAX));
  const Value kept = b.Named("kept", With(b, Op::kShr, size, kExtraBits));
  const Value half = With(b, Op::kAdd, With(b, Op::kAnd, kept, 1), (1 << (kExtraBits - 1)) - 1);
  const Value sum = b.Emit(Op::kAdd, {With(b, Op::kSub, size, kExtraBias), half});
  const Value rounded =
      b.Named("rounded", With(b, Op::kMin, With(b, Op::kShr, sum, kExtraBits), kFloatInfinity));
  const Value is_tiny = With(b, Op::kLt, size, kExtraBias + (kSmallestFloat << kExtraBits));
  const Value number = b.Named("number", b.Emit(Op::kSelect, {is_tiny, b.Like(size, 0), rounded}));
  const Value nan = With(b, Op::kOr, With(b, Op::kAnd, kept, 0x003fffff), 0x7fc00000);
  const Value magnitude = b.Named(
      "magnitude", b.Emit(Op::kSelect, {With(b, Op::kGt, size, kDoubleInfinity), nan, number}));
  const Value sign = With(b, Op::kAnd, With(b, Op::kShr, bits, 32), kFloatSign);
  return b.Bitcast(kF32, b.Convert(kU32, b.Emit(Op::kOr, {sign, magnitude})));
}

// Is exact, except that a subnormal float gives zero.
Value ToDouble(Builder& b, Value x) {
  const Value bits = b.Named("bits", b.Convert(kU64, b.Bitcast(kU32, x)));
  const Value size = b.Named("size", With(b, Op::kAnd, bits, INT32_MAX));
  const Value moved = b.Named("moved", With(b, Op::kShl, size, kExtraBits));
  const Value normal =
      b.Named("normal", b.Emit(Op::kSelect, {With(b, Op::kLt, size, kFloatInfinity),
                                             With(b, Op::kAdd, moved, kExtraBias),
                                             With(b, Op::kOr, moved, kDoubleInfinity)}));
  const Value magnitude = b.Named(
      "magnitude",
      b.Emit(Op::kSelect, {With(b, Op::kLt, size, kSmallestFloat), b.Like(size, 0), normal}));
  const Value sign = With(b, Op::kShl, With(b, Op::kAnd, bits, kFloatSign), 32);
  return b.Bitcast(kF64, b.Emit(Op::kOr, {sign, magnitude}));
}

// Converts between doubles and floats, by calls of two functions that are added on first use.
class Conversions {
 public:
  Value Convert(Builder& builder, TypeId scalar, Value value) {
    const bool widens = scalar == kF64;
    ir::FunctionId& id = widens ? to_double_ : from_double_;
    if (!id) {
      ir::Module& module = builder.module();
      id = module.AddFunction(widens ? "to_double" : "from_double", scalar);
      module[id].span = builder.span();
      const Value x = module[id].AddParameter(widens ? kF32 : kF64, module.names.Intern("x"));
      Builder body(module, module[id]);
      body.SetSpan(builder.span());
      body.Emit(Op::kReturn, {widens ? ToDouble(body, x) : FromDouble(body, x)});
    }
    return ir::Formula(builder).Build(
        builder.types().WithScalar(builder.TypeOf(value), scalar),
        [&](uint32_t lane) { return builder.Call(id, {Lane(builder, value, lane)}); });
  }

 private:
  ir::FunctionId from_double_, to_double_;
};

bool IsDouble(const ir::Type& type) { return type.of_floats() && type.bits == 64; }

// Makes a scalar or vector constant of `type` from each lane of another.
template <typename Map>
Value MapLanes(ir::Module& module, Value constant, TypeId type, Map map) {
  if (!module.types[type].is_vector()) return map(constant);
  ir::ValueList lanes;
  for (uint32_t lane = 0; lane < module.types[type].count; ++lane) {
    lanes.push_back(map(module.Element(constant, lane)));
  }
  return module.Composite(type, lanes);
}

class Demoter {
 public:
  Demoter(ir::Module& module, ir::Function& function, Conversions& conversions,
          Diagnostics& diagnostics)
      : module_(module),
        types_(module.types),
        function_(function),
        builder_(module, function),
        conversions_(conversions),
        diagnostics_(diagnostics) {}

  // An entry point's parameters come from the host, so they keep their bits.
  void Run(bool is_entry_point) {
    FindEscapingVariables();
    if (IsDouble(types_[function_.result_type])) {
      function_.result_type = types_.WithScalar(function_.result_type, kF32);
    }
    for (const InstId parameter : function_.parameters) {
      if (!is_entry_point && IsDouble(types_[function_[parameter].type])) Demote(parameter);
    }
    for (const InstId inst : function_.AllInsts()) Rewrite(inst);
  }

 private:
  void FindEscapingVariables() {
    constexpr ir::OpSet kAccesses = {Op::kLoad, Op::kStore, Op::kAccess};
    for (const InstId inst : function_.AllInsts()) {
      const uint32_t first = kAccesses.Has(function_.op(inst)) ? 1 : 0;
      for (uint32_t index = first; index < function_[inst].operand_count; ++index) {
        Value root = function_.operand(inst, index);
        if (function_.Is(root, Op::kAccess)) root = function_.operand(root.inst(), 0);
        if (function_.Is(root, Op::kVar)) escapes_[root.inst()] = true;
      }
    }
  }

  // Whether the doubles that the instruction takes and gives must keep their 64-bit form.
  bool KeepsBits(InstId inst) const {
    const TypeId type = function_[inst].type;
    switch (function_.op(inst)) {
      case Op::kVar:
        return !is_demoted_.Get(inst) &&
               (escapes_.Get(inst) || !IsDouble(types_[types_.Pointee(type)]));
      case Op::kLoad:
      case Op::kStore:
      case Op::kAccess:
        return !is_demoted_.Get(function_.operand(inst, 0).inst());
      case Op::kConstruct:
        return !types_[type].is_vector();
      case Op::kExtract:
      case Op::kInsert:
        return !builder_.TypeInfo(function_.operand(inst, 0)).is_vector();
      case Op::kIf:
        return IsDouble(types_[type]) && OnlyCopies(inst);
      case Op::kYield:
        return !is_demoted_.Get(function_[function_.parent(inst)].owner);
      default:
        return function_.op(inst) == Op::kBitcast;
    }
  }

  // Whether an `if` only chooses among doubles from memory and constants, as the sanitizer's
  // guarded loads do. Its blocks have not been rewritten yet.
  bool OnlyCopies(InstId branch) const {
    bool loads = false;
    for (const ir::BlockId block : function_.blocks(branch)) {
      const InstId last = function_[block].last;
      const InstId yielded =
          function_.Is(last, Op::kYield) ? function_.operand(last, 0).inst() : InstId();
      if (!yielded) continue;
      if (function_.op(yielded) != Op::kLoad) return false;
      const Value root = ir::RootOf(function_, function_.operand(yielded, 0));
      if (function_.Is(root, Op::kVar) && !KeepsBits(root.inst())) return false;
      loads = true;
    }
    return loads;
  }

  void Rewrite(InstId inst) {
    const bool keeps_bits = KeepsBits(inst);
    for (uint32_t index = 0; index < function_[inst].operand_count; ++index) {
      const Value operand = function_.operand(inst, index);
      if (!operand || operand.function()) continue;
      builder_.MoveBefore(inst);
      if (keeps_bits && is_demoted_.Get(operand.inst())) {
        function_.SetOperand(inst, index, conversions_.Convert(builder_, kF64, operand));
      } else if (!keeps_bits && IsDouble(builder_.TypeInfo(operand))) {
        function_.SetOperand(inst, index, AsFloat(operand));
      }
    }
    const bool is_address = function_.op(inst) == Op::kVar || function_.op(inst) == Op::kAccess;
    if (!keeps_bits && (is_address || IsDouble(types_[function_[inst].type]))) Demote(inst);
  }

  void Demote(InstId inst) {
    const TypeId type = function_[inst].type;
    function_.SetType(inst,
                      types_[type].is_pointer()
                          ? types_.WithPointee(type, types_.WithScalar(types_.Pointee(type), kF32))
                          : types_.WithScalar(type, kF32));
    is_demoted_[inst] = true;
  }

  // Converts a value once, where it is defined, however often it is used.
  Value AsFloat(Value value) {
    const InstId inst = value.inst();
    if (!inst) {
      return MapLanes(module_, value, types_.WithScalar(module_.TypeOf(value), kF32),
                      [&](Value lane) { return Round(*module_.FloatOf(lane)); });
    }
    return Memoize(as_float_, inst, [&] {
      const bool is_parameter = function_.op(inst) == Op::kParameter;
      is_parameter ? builder_.MoveToStart(ir::Function::body()) : builder_.MoveAfter(inst);
      const Value converted = conversions_.Convert(builder_, kF32, value);
      function_.SetName(converted.inst(), function_.name_of(inst));
      if (!is_parameter) function_.SetName(inst, {});
      return converted;
    });
  }

  Value Round(double number) {
    const Value rounded = module_.Float(kF32, number);
    const auto single = static_cast<float>(*module_.FloatOf(rounded));
    if (std::isfinite(number) && number != 0 && !std::isnormal(single) &&
        warned_at_ != builder_.span()) {
      warned_at_ = builder_.span();
      diagnostics_.Add(
          Severity::kWarning, DiagnosticCode::kUnsupported, warned_at_,
          Concat("this uses a double constant that is too ", std::isinf(single) ? "large" : "small",
                 " for the float that it is demoted to"));
    }
    return rounded;
  }

  ir::Module& module_;
  ir::Types& types_;
  ir::Function& function_;
  Builder builder_;
  Conversions& conversions_;
  Diagnostics& diagnostics_;
  IdMap<InstId, bool> escapes_;     // For a var, whether its address is passed on or kept.
  IdMap<InstId, bool> is_demoted_;  // The result was a double or the address of one.
  IdMap<InstId, Value> as_float_;
  Span warned_at_;
};

}  // namespace

void DemoteDoubles(ir::Module& module, const Options& /*options*/, Diagnostics& diagnostics) {
  IdMap<ir::FunctionId, bool> is_entry_point;
  for (const ir::EntryPoint& entry : module.entry_points) is_entry_point[entry.function] = true;
  Conversions conversions;
  for (const ir::FunctionId id : std::vector(module.functions)) {
    Demoter(module, module[id], conversions, diagnostics).Run(is_entry_point.Get(id));
  }

  ir::Types& types = module.types;
  ReplaceTypes(
      module,
      [&](TypeId type) { return IsDouble(types[type]) ? types.WithScalar(type, kU64) : type; },
      [&](Value constant, TypeId type) {
        return MapLanes(module, constant, type, [&](Value lane) {
          return module.Bits(kU64, module.constants[lane.constant()].bits);
        });
      });
  // Conversions between float and double, and casts between double and ulong, now change nothing.
  ir::ForEach(module, {Op::kConvert, Op::kBitcast, Op::kPointerCast},
              [](Builder& builder, InstId inst) {
                const Value operand = builder.function().operand(inst, 0);
                if (builder.TypeOf(operand) == builder.TypeOf(inst))
                  builder.function().Replace(inst, operand);
              });
}

}  // namespace refract::passes
