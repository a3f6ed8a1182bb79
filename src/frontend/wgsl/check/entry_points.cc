#include "frontend/wgsl/check/entry_points.h"

#include <array>
#include <bit>

#include "frontend/wgsl/check/attributes.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/check/stage_io.h"
#include "ir/typing.h"

namespace refract::wgsl {
namespace {

// In the order of Stage.
constexpr std::array kStageAttributes = {AttributeKind::kCompute, AttributeKind::kVertex,
                                         AttributeKind::kFragment};

Operand CheckSizeArgument(Context& context, const Attribute& attribute, ExpressionId id) {
  const Operand size = CheckValue(context, id);
  RequireOverridable(context, size, "this attribute's argument");
  if (!IsIntegerScalar(size.type)) {
    context.Fail(kTypeMismatch, size.span, "@", AttributeName(attribute.kind),
                 " takes 'i32' or 'u32', not ", context.Quote(size.type));
  }
  if (context.module.IntegerOf(size.value).value_or(1) <= 0) {
    context.Fail(size.span, "@", AttributeName(attribute.kind), " must be positive");
  }
  return size;
}

std::array<Value, 3> CheckWorkgroupSize(Context& context, const Attribute& attribute) {
  OperandList sizes;
  TypeId type = kAbstractInt;
  for (const ExpressionId id : context.ast[attribute.arguments]) {
    sizes.push_back(CheckSizeArgument(context, attribute, id));
    type = CommonScalar(type, sizes.back().type);
    if (!type)
      context.Fail(kTypeMismatch, sizes.back().span, "@workgroup_size cannot mix 'i32' and 'u32'");
  }
  type = context.rules.Concrete(type);
  std::array<Value, 3> values;
  uint64_t invocations = 1;
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] =
        i < sizes.size() ? Cast(context, sizes[i], type).value : context.module.Integer(type, 1);
    invocations *= context.module.IntegerOf(values[i]).value_or(1);
    if (invocations > UINT32_MAX) {
      context.Fail(kLimit, attribute.span, "a workgroup cannot have more than ", UINT32_MAX,
                   " invocations");
    }
  }
  return values;
}

Value CheckSubgroupSize(Context& context, const Attribute& attribute, Value workgroup_width) {
  context.Require(Extension::kSubgroupSizeControl, attribute.span, "@subgroup_size");
  const Operand size = Concretize(
      context, CheckSizeArgument(context, attribute, context.ast[attribute.arguments][0]));
  if (!std::has_single_bit<uint64_t>(context.module.IntegerOf(size.value).value_or(1))) {
    context.Fail(size.span, "@subgroup_size must be a power of two");
  }
  const Operand width = Cast(context, Constant(context, workgroup_width, size.span), size.type);
  const Operand zero = Constant(context, context.module.Zero(size.type), size.span);
  const Operand rest = Apply(context, Op::kRem, size.type, {width, size}, size.span);
  RequireOfPipeline(context, Apply(context, Op::kEq, ir::kBool, {rest, zero}, attribute.span),
                    "the workgroup's size along x must be a multiple of @subgroup_size");
  return size.value;
}

void ForbidComputeAttributes(Context& context, const Declaration& function) {
  for (const AttributeKind kind : {AttributeKind::kWorkgroupSize, AttributeKind::kSubgroupSize}) {
    Forbid(context, function.attributes, kind, "is only for a @compute function");
  }
}

void ForbidEarlyDepthTest(Context& context, const Declaration& function) {
  Forbid(context, function.attributes, AttributeKind::kEarlyDepthTest,
         "is only for a @fragment function");
}

// `force` runs the tests before the stage. The other modes are promises about the depth written.
void CheckEarlyDepthTest(Context& context, const Attribute& attribute,
                         std::span<const ir::GlobalId> outputs, ir::EntryPoint& entry) {
  using enum ir::OutputRole;
  constexpr auto kModes =
      std::to_array<std::string_view>({"force", "greater_equal", "less_equal", "unchanged"});
  // No target but Vulkan can use the promise `unchanged`, and it is safe to leave a promise out.
  constexpr std::array kPromises = {kDepth, kDepthGreater, kDepthLess, kDepth};
  context.Require(Extension::kWgpuEarlyDepthTest, attribute.span, "@early_depth_test");
  const size_t mode =
      CheckWord(context, context.ast[attribute.arguments][0], "depth test mode", kModes);
  entry.early_tests = mode == 0;
  for (const ir::GlobalId id : outputs) {
    ir::Global& output = context.module[id];
    if (!ir::IsDepth(output.varying.role)) continue;
    if (entry.early_tests ||
        (output.varying.role != kDepth && output.varying.role != kPromises[mode])) {
      context.FailWithNote(
          attribute.span,
          entry.early_tests
              ? "a function that forces the depth test to run first cannot write 'frag_depth'"
              : "this mode differs from the mode of 'frag_depth'",
          output.span, "'frag_depth' is declared here");
    }
    output.varying.role = kPromises[mode];
  }
}

ir::EntryPoint CheckAttributes(Context& context, const Declaration& function) {
  ir::EntryPoint entry = {.function = context.symbols[context.current].function,
                          .name = function.name,
                          .stage = *StageOf(context.ast, function)};
  for (const AttributeKind kind : kStageAttributes) {
    if (kind == kStageAttributes[static_cast<size_t>(entry.stage)]) continue;
    Forbid(context, function.attributes, kind, "gives the function a second stage");
  }
  if (entry.stage != Stage::kFragment) ForbidEarlyDepthTest(context, function);
  if (entry.stage != Stage::kCompute) {
    ForbidComputeAttributes(context, function);
    return entry;
  }
  const Attribute* size = context.ast.Find(function.attributes, AttributeKind::kWorkgroupSize);
  if (!size) context.Fail(function.span, "a @compute function needs @workgroup_size");
  entry.workgroup_size = CheckWorkgroupSize(context, *size);
  if (const Attribute* subgroup =
          context.ast.Find(function.attributes, AttributeKind::kSubgroupSize)) {
    entry.subgroup_size = CheckSubgroupSize(context, *subgroup, entry.workgroup_size[0]);
  }
  return entry;
}

// An entry point's inputs, or its outputs.
class Interface {
 public:
  Interface(Context& context, Stage stage, ir::Space space)
      : context_(context), stage_(stage), space_(space) {}

  // Adds a parameter or the result. A struct is added member by member. Returns what was added.
  std::span<const StageDatum> Add(const Variable& variable, TypeId type) {
    const size_t first = data_.size();
    const StageDatum whole = CheckStageDatum(context_, variable, type);
    if (context_.types[type].is_struct()) {
      const ir::Struct& record = context_.types.StructOf(type);
      const Declaration& declaration = context_.ast[context_.module_scope.Get(record.name)];
      for (size_t i = 0; i < record.members.size(); ++i) {
        const Variable& member = context_.ast[context_.ast[declaration.members][i]];
        Admit(CheckStageDatum(context_, member, record.members[i].type));
      }
    } else {
      Admit(whole);
    }
    return std::span(data_).subspan(first);
  }

  std::span<const StageDatum> data() const { return data_; }

  ir::GlobalId AddGlobal(const StageDatum& datum) const {
    ir::Varying varying = datum.varying;
    if (!IsInterpolated()) {
      varying.interpolation = ir::Interpolation::kPerspective;
      varying.sampling = ir::Sampling::kCenter;
    }
    const ir::Access access = IsInput() ? ir::Access::kRead : ir::Access::kReadWrite;
    return context_.module.AddGlobal({.name = datum.name,
                                      .span = datum.span,
                                      .type = context_.types.Pointer(space_, datum.type, access),
                                      .varying = varying});
  }

 private:
  bool IsInput() const { return space_ == ir::Space::kInput; }
  bool IsInterpolated() const { return stage_ == (IsInput() ? Stage::kFragment : Stage::kVertex); }
  std::string Direction() const {
    return Concat(IsInput() ? "an input" : "an output", " of a ", StageName(stage_), " shader");
  }

  void Admit(const StageDatum& datum) {
    context_.entry_point_uses.Spend(1, datum.span);
    if (datum.builtin) {
      AdmitBuiltin(datum);
    } else if (stage_ == Stage::kCompute) {
      context_.Fail(datum.span, IsInput() ? "an input of a compute shader needs @builtin"
                                          : "a compute shader cannot return a value");
    } else if (!datum.has_location) {
      context_.Fail(datum.span, Direction(), " needs @location or @builtin");
    } else if (datum.varying.blend_source && (IsInput() || stage_ != Stage::kFragment)) {
      context_.Fail(datum.span, Direction(), " cannot have @blend_src");
    } else if (IsInterpolated() && context_.types[datum.type].of_integers() &&
               datum.varying.interpolation != ir::Interpolation::kFlat) {
      context_.Fail(datum.span, "an integer passed between stages needs @interpolate(flat)");
    }
    data_.push_back(datum);
  }

  void AdmitBuiltin(const StageDatum& datum) {
    const BuiltinValue& builtin = *datum.builtin;
    if (datum.has_location) context_.Fail(datum.span, "@builtin cannot be combined with @location");
    if (((IsInput() ? builtin.input_of : builtin.output_of) & StageBit(stage_)) == 0) {
      context_.Fail(datum.span, "'", builtin.name, "' is not ", Direction());
    }
    for (const StageDatum& earlier : data_) {
      if (earlier.builtin != &builtin) continue;
      context_.FailWithNote(datum.span, Concat("'", builtin.name, "' is used twice"), earlier.span,
                            "its first use is here");
    }
  }

  Context& context_;
  Stage stage_;
  ir::Space space_;
  std::vector<StageDatum> data_;
};

// id.x + size.x * (id.y + size.y * id.z), where `size` is that of the grid that the id is in.
Value LinearIndex(ir::Builder& builder, Op id_op) {
  const Value id = builder.Emit(id_op);
  Value size = builder.Emit(Op::kWorkgroupCount);
  if (id_op == Op::kGlobalId)
    size = builder.Emit(Op::kMul, {size, builder.Emit(Op::kWorkgroupSize)});
  Value index = builder.Extract(id, 2);
  for (const uint32_t axis : {1, 0}) {
    index = builder.Emit(Op::kMul, {builder.Extract(size, axis), index});
    index = builder.Emit(Op::kAdd, {builder.Extract(id, axis), index});
  }
  return index;
}

Value ReadInput(Context& context, const Interface& inputs, const StageDatum& datum) {
  ir::Builder& builder = *context.builder;
  builder.SetSpan(datum.span);
  if (!datum.builtin) return builder.Load(inputs.AddGlobal(datum));
  const Op op = datum.builtin->op;
  const bool is_linear = ir::ResultType(context.module, nullptr, op, {}) != datum.type;
  return is_linear ? LinearIndex(builder, op) : builder.Emit(op);
}

void DeclareInputs(Context& context, const Declaration& function, Stage stage) {
  Interface inputs(context, stage, ir::Space::kInput);
  for (const VariableId id : context.ast[function.members]) {
    const Variable& parameter = context.ast[id];
    Operand& operand = context.variables[id].operand;
    ir::ValueList values;
    for (const StageDatum& datum : inputs.Add(parameter, operand.type)) {
      values.push_back(ReadInput(context, inputs, datum));
      context.builder->function().SetName(values.back().inst(), datum.name);
    }
    operand.value = context.types[operand.type].is_struct()
                        ? context.Emit(Op::kConstruct, operand.type, values, parameter.span)
                        : values[0];
    context.builder->function().SetName(operand.value.inst(), parameter.name);
  }
  CheckLocations(context, inputs.data());
}

std::vector<ir::GlobalId> DeclareOutputs(Context& context, const Declaration& function, Stage stage,
                                         TypeId result) {
  Interface outputs(context, stage, ir::Space::kOutput);
  if (result != ir::kVoid) {
    outputs.Add({.name = context.module.names.Intern("result"),
                 .span = context.ast[function.expression].span,
                 .attributes = function.result_attributes},
                result);
  }
  std::vector<ir::GlobalId> globals;
  bool has_position = false;
  for (const StageDatum& datum : outputs.data()) {
    globals.push_back(outputs.AddGlobal(datum));
    has_position |= datum.varying.role == ir::OutputRole::kPosition;
  }
  if (stage == Stage::kVertex && !has_position) {
    context.Fail(function.span, "a vertex shader must return @builtin(position)");
  }
  return globals;
}

}  // namespace

std::optional<Stage> StageOf(const Ast& ast, const Declaration& function) {
  for (size_t stage = 0; stage < kStageAttributes.size(); ++stage) {
    if (ast.Find(function.attributes, kStageAttributes[stage])) return static_cast<Stage>(stage);
  }
  return std::nullopt;
}

std::string_view StageName(Stage stage) {
  return AttributeName(kStageAttributes[static_cast<size_t>(stage)]);
}

void ForbidEntryAttributes(Context& context, const Declaration& function) {
  ForbidComputeAttributes(context, function);
  ForbidEarlyDepthTest(context, function);
  const auto forbid_all = [&](List<Attribute> attributes) {
    if (attributes.count == 0) return;
    Forbid(context, attributes, context.ast[attributes][0].kind,
           "is only for an entry point's inputs and outputs");
  };
  for (const VariableId id : context.ast[function.members]) forbid_all(context.ast[id].attributes);
  forbid_all(function.result_attributes);
}

std::vector<ir::GlobalId> DeclareEntryPoint(Context& context, const Declaration& function,
                                            TypeId result) {
  ir::EntryPoint entry = CheckAttributes(context, function);
  DeclareInputs(context, function, entry.stage);
  std::vector<ir::GlobalId> outputs = DeclareOutputs(context, function, entry.stage, result);
  if (const Attribute* early =
          context.ast.Find(function.attributes, AttributeKind::kEarlyDepthTest)) {
    CheckEarlyDepthTest(context, *early, outputs, entry);
  }
  context.module.entry_points.push_back(entry);
  return outputs;
}

void StoreOutputs(Context& context, std::span<const ir::GlobalId> outputs, const Operand& value) {
  context.entry_point_uses.Spend(outputs.size(), value.span);
  const bool is_struct = context.types[value.type].is_struct();
  for (uint32_t i = 0; i < outputs.size(); ++i) {
    const Value part = is_struct ? Extract(context, value, i).value : value.value;
    context.Emit(Op::kStore, ir::kVoid, {outputs[i], part}, value.span);
  }
}

}  // namespace refract::wgsl
