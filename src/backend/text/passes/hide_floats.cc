#include "backend/text/passes/hide_floats.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "backend/text/passes/float_bits.h"
#include "backend/text/passes/polyfills.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/composites.h"
#include "ir/rewrite.h"

namespace refract::text {
namespace {

using enum ir::Op;

constexpr ir::OpSet kSigns = {kAbs, kNeg, kNegNoWrap};
constexpr ir::OpSet kExtremes = {kMinNumber, kMaxNumber};
constexpr ir::OpSet kTests = {kIsNan, kIsInf};
constexpr ir::OpSet kComputations =
    ir::OpsIn(ir::Category::kConversion, ir::Category::kArithmetic, ir::Category::kMath,
              ir::Category::kTranscendental, ir::Category::kVector, ir::Category::kPacking);

// A fourth power is 0 or 1 modulo 16, so its bit 3 is clear. A compiler does not know that, though
// it may know the range of an id. Copying the bit to all the others leaves none that it can
// predict.
Value EmitZeros(Builder& b) {
  const Value id = b.Emit(kWorkgroupId);
  const Value square = b.Emit(kMul, {id, id});
  const Value on_top = b.Emit(kShl, {b.Emit(kMul, {square, square}), b.Like(id, 28)});
  return b.Emit(kSub, {b.Like(id, 0), b.Emit(kShr, {on_top, b.Like(id, 31)})});
}

// Whether the value is a constant with no lane that is infinite, a NaN, or small enough to be
// flushed to zero in some type. A compiler can do no harm with such an operand.
bool IsOrdinary(ir::Module& module, Value value) {
  return AllLanes(module, value, [&](Value lane) {
    return std::isfinite(*module.FloatOf(lane)) && std::fabs(*module.FloatOf(lane)) >= 0x1p-14;
  });
}

// Whether the value is a constant with a lane that does not exist in finite maths.
bool IsSpecial(ir::Module& module, Value value) {
  const auto exists = [&](Value lane) {
    const double number = *module.FloatOf(lane);
    return number == 0 ? !std::signbit(number) : std::isfinite(number);
  };
  return module.IsKnown(value) && module.types[module.TypeOf(value)].of_floats() &&
         !AllLanes(module, value, exists);
}

class Hider {
 public:
  explicit Hider(ir::Module& module) : module_(module) {}

  // Each lane of the zeros gives a copy that seems unrelated to the others.
  Value Opaque(Builder& b, Value value, uint32_t lane) {
    if (!zeros_) {
      const TypeId type = module_.types.Vector(ir::kU32, 3);
      zeros_ = module_.AddGlobal({.name = module_.names.Intern("zeros"),
                                  .type = module_.types.Pointer(Space::kPrivate, type)});
    }
    const Value copy = b.Emit(kLet, {value});
    polyfills_.Replace(b, copy.inst(), Concat("opaque", lane), {"x"}, [&](Builder& body, Values x) {
      const Value zero = body.Extract(body.Load(zeros_), lane);
      return ChangeTopWords(body, x[0], [&](Value words) {
        return body.Emit(kAdd, {words, body.Splat(zero, body.TypeInfo(words).lanes())});
      });
    });
    return b.function().Resolve(copy);
  }

  void KeepSpecial(Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const Op op = function.op(inst);
    const auto is_float = [&](Value value) { return b.TypeInfo(value).of_floats(); };
    if ((ir::kComparisonOps | kExtremes | kTests | kSigns).Has(op)) {
      if (!is_float(function.operand(inst, 0))) return;
      polyfills_.Replace(b, inst, ir::Info(op).name, {"x", "y"},
                         [&](Builder& body, Values x) { return ComputeByBits(body, op, x); });
      return;
    }
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      const Value operand = function.operand(inst, index);
      if (kComputations.Has(op)) {
        if (is_float(operand) && !IsOrdinary(module_, operand))
          function.SetOperand(inst, index, Opaque(b, operand, index));
      } else if (IsSpecial(module_, operand)) {
        function.SetOperand(inst, index, Opaque(b, operand, 0));
      }
    }
  }

  // Sets the zeros at the start of each kernel that reads them.
  void Finish() {
    if (!zeros_) return;
    const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module_).OfEntryPoints();
    for (size_t index = 0; index < uses.size(); ++index) {
      if (std::ranges::count(uses[index].globals, zeros_) == 0) continue;
      Builder b(module_, module_[module_.entry_points[index].function]);
      b.MoveToStart(ir::Function::body());
      b.Store(zeros_, EmitZeros(b));
    }
    ir::Prune(module_);
  }

 private:
  Value ComputeByBits(Builder& b, Op op, Values operands) {
    const Value x = Opaque(b, operands[0], 0);
    if (kTests.Has(op)) return TestFloatBits(b, op, x);
    if (kSigns.Has(op)) {
      const uint32_t signs = b.TypeInfo(x).bits == 16 ? 0x80008000 : 0x80000000;
      return ChangeTopWords(b, x, [&](Value words) {
        return b.Emit(op == kAbs ? kAnd : kXor,
                      {words, b.Like(words, op == kAbs ? ~signs : signs)});
      });
    }
    const Value y = Opaque(b, operands[1], 1);
    if (kExtremes.Has(op)) return ExtremeNumber(b, op, x, y);
    REFRACT_CHECK(op != kNe);
    const Value unordered = b.Emit(kOr, {TestFloatBits(b, kIsNan, x), TestFloatBits(b, kIsNan, y)});
    return b.Emit(kAnd, {b.Emit(op, {x, y}), b.Emit(kNot, {unordered})});
  }

  ir::Module& module_;
  Polyfills polyfills_;
  GlobalId zeros_;
};

}  // namespace

void KeepSpecialFloats(ir::Module& module) {
  Hider hider(module);
  // The polyfills join the list of functions, and must stay as they are.
  for (const FunctionId id : std::vector(module.functions)) {
    Builder b(module, module[id]);
    for (const InstId inst : module[id].AllInsts()) {
      b.MoveBefore(inst);
      hider.KeepSpecial(b, inst);
    }
  }
  hider.Finish();
}

void HidePreciseResults(ir::Module& module) {
  Hider hider(module);
  ir::ForEach(module, {kAdd, kSub, kMul, kDiv, kFma}, [&](Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const ir::Inst record = function[inst];
    if (!Has(record.flags, Flags::kPrecise) || !module.types[record.type].of_floats()) return;
    const Value result = b.Emit(record.op, function.operands(inst), record.flags);
    function.Replace(inst, hider.Opaque(b, result, 0));
  });
  hider.Finish();
}

}  // namespace refract::text
