#include "passes/shader/substitute_overrides.h"

#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/budget.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/folder.h"
#include "ir/op_table.h"
#include "ir/text/text.h"

namespace refract::passes {
namespace {

using ir::ConstantId;

// What becomes of an override that is given no value.
enum class Unset : uint8_t { kTakesDefault, kStays };

class Substitution {
 public:
  Substitution(ir::Module& module, Diagnostics& diagnostics, Unset unset)
      : module_(module), diagnostics_(diagnostics), unset_(unset) {}

  void Run(std::span<const OverrideValue> values);

 private:
  void CheckRequirements();
  void Apply();
  void UpdateKeptOverrides();
  // Returns a constant that depends only on the overrides that stay, or an absent value after an
  // error.
  Value Evaluate(Value constant);
  ValueList Dependencies(ConstantId id);
  Value EvaluateStep(ConstantId id);
  Value Known(Value constant) const {
    return module_.IsSymbolic(constant) ? *known_.Get(constant.constant()) : constant;
  }
  Value Strictly(Op op, TypeId result, ir::Values operands, std::span<const TypeId> types,
                 Span span);
  Value EvaluateSize(Value size, Span span, std::string_view what);
  TypeId Concretize(TypeId type, Span span);
  void ApplyTo(ir::Function& function, InstId inst);
  void ApplyTo(ir::EntryPoint& entry);

  ir::Module& module_;
  Diagnostics& diagnostics_;
  Unset unset_;
  bool reports_errors_ = true;
  IdMap<ConstantId, std::optional<Value>> known_;
  IdMap<TypeId, TypeId> concrete_;
};

void Substitution::Run(std::span<const OverrideValue> values) {
  for (const auto& [index, value] : ConvertGivenValues(module_, values, diagnostics_))
    known_[module_.OverrideValue(index).constant()] = value;
  CheckRequirements();
  if (module_.overrides.empty()) return;
  module_.had_overrides = true;
  Apply();
  if (unset_ == Unset::kStays) return UpdateKeptOverrides();
  module_.overrides.clear();
}

// An override that the code does not use stays too, but an error in its default does not count.
void Substitution::UpdateKeptOverrides() {
  reports_errors_ = false;
  for (uint32_t index = 0; index < module_.overrides.size(); ++index) {
    const Value reference = module_.OverrideValue(index);
    if (Evaluate(reference) != reference) module_.overrides[index].name = {};
  }
}

// Overrides can form long chains, so we use an explicit stack instead of recursion.
Value Substitution::Evaluate(Value constant) {
  if (!module_.IsSymbolic(constant)) return constant;
  SmallVector<ConstantId> stack = {constant.constant()};
  while (!stack.empty()) {
    const ConstantId id = stack.back();
    const size_t depth = stack.size();
    if (!known_.Get(id)) {
      for (const Value dependency : Dependencies(id)) {
        if (module_.IsSymbolic(dependency) && !known_.Get(dependency.constant()))
          stack.push_back(dependency.constant());
      }
      if (stack.size() > depth) continue;
      const Value value = EvaluateStep(id);
      known_[id] = value;
    }
    stack.pop_back();
  }
  return Known(constant);
}

// Returns the constants that must be evaluated first. The right side of && or || is included only
// once the left side has been evaluated, and has not decided the result.
ValueList Substitution::Dependencies(ConstantId id) {
  const ir::Constant constant = module_.constants[id];
  if (constant.kind == ir::ConstantKind::kOverride)
    return {module_.overrides[constant.bits].initializer};
  ValueList operands = module_.constants.Operands(id);
  if (constant.op == Op::kAndThen || constant.op == Op::kOrElse) {
    const bool waiting = module_.IsSymbolic(operands[0]) && !known_.Get(operands[0].constant());
    if (waiting || !Known(operands[0]) ||
        Known(operands[0]) == module_.Bool(constant.op == Op::kOrElse))
      operands.pop_back();
  }
  return operands;
}

Value Substitution::EvaluateStep(ConstantId id) {
  const ir::Constant constant = module_.constants[id];
  ValueList operands = Dependencies(id);
  if (constant.kind == ir::ConstantKind::kOverride) {
    ir::Override& override = module_.overrides[constant.bits];
    if (unset_ == Unset::kStays && !module_.names.IsOwn(override.name)) {
      override.initializer = Known(override.initializer);
      return id;
    }
    if (override.initializer) return Known(override.initializer);
    if (!reports_errors_) return {};
    const std::string_view name = module_.names[override.name];
    diagnostics_.Add(Severity::kError, DiagnosticCode::kOverrideWithoutValue, override.span,
                     Concat("override '", name, "' has no default, and was given no value"), name);
    return {};
  }
  SmallVector<TypeId> types;
  for (Value& operand : operands) {
    operand = Known(operand);
    if (!operand) return {};
    types.push_back(module_.TypeOf(operand));
  }
  if (constant.op == Op::kAndThen || constant.op == Op::kOrElse) {
    const Value deciding = module_.Bool(constant.op == Op::kOrElse);
    if (module_.IsKnown(operands[0]) || operands.back() == deciding) return operands.back();
  }
  return Strictly(constant.op, constant.type, operands, types, constant.span);
}

Value Substitution::Strictly(Op op, TypeId result, ir::Values operands,
                             std::span<const TypeId> types, Span span) {
  const ir::Evaluated evaluated = ir::EvaluateStrictly(module_, op, result, operands, types, span);
  if (!evaluated.error.empty() && reports_errors_)
    diagnostics_.Error(DiagnosticCode::kConstantEvaluation, span, evaluated.error);
  return evaluated.value;
}

Value Substitution::EvaluateSize(Value size, Span span, std::string_view what) {
  const Value known = Evaluate(size);
  const std::optional<int64_t> number = module_.IntegerOf(known);
  if (!number || *number > 0) return known;
  diagnostics_.Error(DiagnosticCode::kConstantEvaluation, span, what,
                     " must be greater than 0, but is ", *number);
  return {};
}

// Only a workgroup variable's outermost array can be sized by an override.
TypeId Substitution::Concretize(TypeId type, Span span) {
  const ir::Type info = module_.types[type];
  if (info.is_pointer() && module_.types[info.element].override_count) {
    return module_.types.WithPointee(type, Concretize(info.element, span));
  }
  if (!info.override_count) return type;
  if (concrete_.Get(type)) return concrete_.Get(type);
  const Value size = EvaluateSize(info.override_count, span, "an array's element count");
  if (module_.IsSymbolic(size))
    return concrete_[type] = module_.types.OverrideSizedArray(info.element, size);
  int64_t count = module_.IntegerOf(size).value_or(1);
  if (std::cmp_greater(count, limits::kMaxTypeBytes / info.size)) {
    diagnostics_.Error(DiagnosticCode::kLimit, span, "an array of ", count,
                       " such elements is larger than ", SizePast(limits::kMaxTypeBytes));
    count = 1;
  }
  return concrete_[type] = module_.types.Array(info.element, static_cast<uint32_t>(count));
}

void Substitution::Apply() {
  for (const ir::GlobalId id : module_.globals) {
    ir::Global& global = module_[id];
    global.type = Concretize(global.type, global.span);
    global.initializer = Evaluate(global.initializer);
  }
  for (const ir::FunctionId id : module_.functions) {
    ir::Function& function = module_[id];
    for (const InstId parameter : function.parameters) {
      function.SetType(parameter,
                       Concretize(function[parameter].type, function.span_of(parameter)));
    }
    for (const InstId inst : function.AllInsts()) ApplyTo(function, inst);
  }
  for (ir::EntryPoint& entry : module_.entry_points) ApplyTo(entry);
}

void Substitution::CheckRequirements() {
  std::unordered_set<uint32_t> reported;
  for (const ir::FunctionId id : module_.functions) {
    for (const ir::Requirement& requirement : std::exchange(module_[id].requirements, {})) {
      // Many functions may have the same requirement on one declaration, so report each location
      // once.
      if (Evaluate(requirement.condition) == module_.Bool(false) &&
          reported.insert(requirement.span.begin).second) {
        diagnostics_.Error(DiagnosticCode::kConstantEvaluation, requirement.span,
                           module_.names[requirement.message]);
      }
    }
  }
}

void Substitution::ApplyTo(ir::Function& function, InstId inst) {
  const Op op = function.op(inst);
  function.SetType(inst, Concretize(function[inst].type, function.span_of(inst)));
  ValueList operands = function.operands(inst);
  // An index may be out of range for an array that has only now got its size.
  bool needs_check = op == Op::kAccess || op == Op::kExtract;
  for (uint32_t index = 0; index < operands.size(); ++index) {
    if (!module_.IsSymbolic(operands[index])) continue;
    operands[index] = Evaluate(operands[index]);
    if (!operands[index]) return;
    function.SetOperand(inst, index, operands[index]);
    needs_check = true;
  }
  if (!needs_check || op == Op::kCall || ir::kTextureOps.Has(op) || diagnostics_.has_errors())
    return;
  SmallVector<TypeId> types;
  for (const Value operand : operands) types.push_back(module_.TypeOf(function, operand));
  if (op == Op::kAccess) types[0] = module_.types.Pointee(types[0]);
  Strictly(op, function[inst].type, operands, types, function.span_of(inst));
}

void Substitution::ApplyTo(ir::EntryPoint& entry) {
  const Span span = module_[entry.function].span;
  for (Value& size : entry.workgroup_size) size = EvaluateSize(size, span, "a workgroup size");
  entry.subgroup_size = EvaluateSize(entry.subgroup_size, span, "a subgroup size");
  const std::optional<int64_t> subgroup_size = module_.IntegerOf(entry.subgroup_size);
  if (subgroup_size && !std::has_single_bit(static_cast<uint64_t>(*subgroup_size))) {
    diagnostics_.Error(DiagnosticCode::kConstantEvaluation, span,
                       "a subgroup size must be a power of 2, but is ", *subgroup_size);
  }
}

// Converts the value as WebGPU converts a pipeline constant: for an integer type it is truncated,
// and must then fit.
Value Convert(ir::Module& module, const ir::Override& override, double value,
              Diagnostics& diagnostics) {
  const Value converted =
      std::isfinite(value)
          ? ir::Fold(module, Op::kConvert, override.type, {module.Float(ir::kF64, value)}).value
          : Value();
  if (converted) return converted;
  diagnostics.Error(DiagnosticCode::kInvalidOverride, override.span, "the value ",
                    FormatFloat(value, 64), " for override '", module.names[override.name],
                    "' cannot be represented as '", ir::PrintType(module, override.type), "'");
  return {};
}

}  // namespace

std::map<uint32_t, Value> ConvertGivenValues(ir::Module& module,
                                             std::span<const OverrideValue> values,
                                             Diagnostics& diagnostics) {
  if (values.empty()) return {};
  std::unordered_map<std::string, uint32_t> indices;
  for (uint32_t index = 0; index < module.overrides.size(); ++index) {
    const ir::Override& override = module.overrides[index];
    if (module.names.IsOwn(override.name)) continue;  // WESL hides it from the host.
    indices.emplace(module.names[override.name], index);
    if (override.id) indices.emplace(Concat(*override.id), index);
  }
  std::map<uint32_t, Value> converted;
  for (const OverrideValue& given : values) {
    const auto found = indices.find(given.name);
    if (found == indices.end()) {
      diagnostics.Error(DiagnosticCode::kInvalidOverride, {},
                        "there is no override with the name or @id '", given.name, "'");
    } else {
      converted[found->second] =
          Convert(module, module.overrides[found->second], given.value, diagnostics);
    }
  }
  return converted;
}

void SubstituteOverrides(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  Substitution(module, diagnostics, Unset::kTakesDefault).Run(options.overrides);
}

void KeepOverrides(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  Substitution(module, diagnostics, Unset::kStays).Run(options.overrides);
}

}  // namespace refract::passes
