#include "backend/wgsl/passes/hide_constants.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/memoize.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/composites.h"
#include "ir/rewrite.h"
#include "ir/subgroup_matrix.h"

namespace refract::wgsl_writer {
namespace {

class Hider {
 public:
  explicit Hider(ir::Module& module) : module_(module) {}

  void Run() {
    for (const GlobalId id : module_.globals) InitializeAtRunTime(id);
    for (const FunctionId id : module_.functions) {
      Builder builder(module_, module_[id]);
      for (const InstId inst : module_[id].AllInsts()) {
        builder.MoveBefore(inst);
        Visit(builder, inst);
      }
    }
    ir::ForEach(module_, {Op::kIf}, [&](Builder& builder, InstId inst) { VisitIf(builder, inst); });
  }

 private:
  bool IsFinite(Value value) {
    if (!module_.IsKnown(value)) return true;
    const ir::Constant constant = module_.constants[value.constant()];
    if (constant.operand_count == 0) return std::isfinite(module_.FloatOf(value).value_or(0));
    return *Memoize(is_finite_, value.constant(), [&] {
      return std::optional(std::ranges::all_of(module_.constants.Operands(value.constant()),
                                               [&](Value part) { return IsFinite(part); }));
    });
  }

  void InitializeAtRunTime(GlobalId id) {
    Value& initializer = module_[id].initializer;
    if (IsFinite(initializer)) return;
    for (const ir::EntryPoint& entry : module_.entry_points) {
      Builder builder(module_, module_[entry.function]);
      builder.SetSpan(module_[id].span);
      builder.MoveToStart(ir::Function::body());
      builder.Store(id, initializer);
    }
    initializer = module_.Zero(module_.TypeOf(initializer));
  }

  Value Hide(Builder& builder, Value constant) {
    if (IsFinite(constant)) return builder.Named("constant", builder.Emit(Op::kLet, {constant}));
    const TypeId type = module_.TypeOf(constant);
    if (module_.types[type].is_composite()) {
      return ir::BuildFromParts(builder, type, /*as_loop=*/false, [&](Value index) {
        const Value part = ir::ExtractPart(builder, constant, index);
        return IsFinite(part) ? part : Hide(builder, part);
      });
    }
    const auto encoding = static_cast<uint32_t>(module_.constants[constant.constant()].bits);
    const Value bits = builder.Named("bits", builder.Emit(Op::kLet, {builder.U32(encoding)}));
    if (type == ir::kF32) return builder.Bitcast(type, bits);
    if (type == ir::kF64) return constant;  // The writer refuses the type.
    return builder.Extract(builder.Bitcast(module_.types.Vector(type, 2), bits), 0);
  }

  // wgpu looks through a `let` to check an index, so hiding one is not enough. WGSL allows an index
  // that is out of range to reach any element, and we choose the last, as for the other targets.
  void BringIntoRange(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const std::optional<int64_t> index =
        module_.IntegerOf(LookThrough(function, function.operand(inst, 1)));
    ir::Type type = builder.TypeInfo(function.operand(inst, 0));
    if (type.is_pointer()) type = module_.types[type.element];
    const bool has_count = type.count != 0 && !type.override_count;
    if (!index || (*index >= 0 && (!has_count || *index < type.count))) return;
    function.SetOperand(inst, 1,
                        has_count ? builder.U32(type.count - 1)
                                  : Hide(builder, builder.U32(static_cast<uint32_t>(*index))));
  }

  // Returns whether it replaced the instruction with its value.
  bool Evaluate(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const Op op = function.op(inst);
    const ValueList operands = function.operands(inst);
    const auto is_known = [&](Value operand) { return module_.IsKnown(operand); };
    if (std::ranges::none_of(operands, is_known)) return false;
    SmallVector<TypeId> types;
    for (const Value operand : operands) types.push_back(builder.TypeOf(operand));
    if (op == Op::kAccess) types[0] = module_.types.Pointee(types[0]);

    const ir::Evaluated evaluated =
        EvaluateStrictly(module_, op, function[inst].type, operands, types, builder.span());
    if (module_.IsKnown(evaluated.value)) {
      if (function.name_of(inst)) {
        function.Rewrite(inst, Op::kLet, {evaluated.value});
        return false;
      }
      function.Replace(inst, evaluated.value);
      return true;
    }
    const bool is_constant = IsFoldable(op) && std::ranges::all_of(operands, is_known);
    if (evaluated.error.empty() && !is_constant) return false;
    // No rule is about the first operand alone, and it may be a large array.
    for (uint32_t index = operands.size() == 1 ? 0 : 1; index < operands.size(); ++index) {
      if (is_known(operands[index]))
        function.SetOperand(inst, index, Hide(builder, operands[index]));
    }
    return false;
  }

  // WGSL refuses a constant offset or stride that puts a subgroup matrix outside its array.
  void HideWrongPlace(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const ValueList operands = function.operands(inst);
    const ir::Type array = module_.types[builder.TypeInfo(operands[ir::kMatrixArray]).element];
    const ir::MatrixLines lines = ir::LinesOf(module_, function, inst);
    const uint64_t offset = module_.IntegerOf(operands[ir::kMatrixOffset]).value_or(0);
    const uint64_t stride = module_.IntegerOf(operands[ir::kMatrixStride]).value_or(lines.length);
    const uint64_t end = offset + (stride * (lines.count - 1)) + lines.length;
    if (stride >= lines.length && (array.is_runtime_array() || end <= array.count)) return;
    for (const ir::MatrixOperand count : {ir::kMatrixOffset, ir::kMatrixStride}) {
      if (module_.IsKnown(operands[count]))
        function.SetOperand(inst, count, Hide(builder, operands[count]));
    }
  }

  void Visit(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const Op op = function.op(inst);
    if (op == Op::kAccess || op == Op::kExtract) BringIntoRange(builder, inst);
    if (ir::kMatrixTransfers.Has(op)) HideWrongPlace(builder, inst);
    const bool has_rules = IsFoldable(op) || op == Op::kAccess || ir::kSubgroupOps.Has(op);
    if (has_rules && Evaluate(builder, inst)) return;
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      const Value operand = function.operand(inst, index);
      if (!IsFinite(operand)) function.SetOperand(inst, index, Hide(builder, operand));
    }
  }

  // An `if` with a result may be printed as && or ||.
  void VisitIf(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const auto yields_constant = [&](ir::BlockId block) {
      const InstId last = function[block].last;
      return function.Is(last, Op::kYield) && module_.IsKnown(function.operand(last, 0));
    };
    const Value condition = function.operand(inst, 0);
    if (module_.IsKnown(condition) && std::ranges::all_of(function.blocks(inst), yields_constant)) {
      function.SetOperand(inst, 0, Hide(builder, condition));
    }
  }

  ir::Module& module_;
  IdMap<ir::ConstantId, std::optional<bool>> is_finite_;
};

}  // namespace

void HideConstants(ir::Module& module) { Hider(module).Run(); }

}  // namespace refract::wgsl_writer
