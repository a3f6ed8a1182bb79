#include "frontend/wgsl/uniformity/function_graph.h"

#include <algorithm>
#include <utility>

#include "frontend/wgsl/behaviors.h"
#include "frontend/wgsl/scoped_value.h"
#include "frontend/wgsl/uniformity/variable_values.h"
#include "ir/op_table.h"

namespace refract::wgsl {
namespace {

using Kind = Node::Kind;

// The ops that can need uniform control flow, or give a non-uniform result from uniform operands.
constexpr ir::OpSet kInvolvesOthers = ir::OpsIn(ir::Category::kBarrier) | ir::kInvocationOps |
                                      ir::kSubgroupOps | ir::kDerivativeOps | ir::kTextureOps;

constexpr ir::OpSet kSameInSubgroup = {Op::kSubgroupAdd,
                                       Op::kSubgroupAll,
                                       Op::kSubgroupAnd,
                                       Op::kSubgroupAny,
                                       Op::kSubgroupBallot,
                                       Op::kSubgroupBroadcast,
                                       Op::kSubgroupBroadcastFirst,
                                       Op::kSubgroupMax,
                                       Op::kSubgroupMin,
                                       Op::kSubgroupMul,
                                       Op::kSubgroupOr,
                                       Op::kSubgroupXor,
                                       Op::kSubgroupId};
constexpr ir::OpSet kSameInWorkgroup = {Op::kWorkgroupId, Op::kWorkgroupCount, Op::kWorkgroupSize,
                                        Op::kSubgroupCount};
constexpr ir::OpSet kRelativeShuffles = {Op::kSubgroupShuffleXor, Op::kSubgroupShuffleUp,
                                         Op::kSubgroupShuffleDown};

class GraphBuilder {
 public:
  GraphBuilder(UniformityInputs& inputs, const ir::Function& function, bool in_compute)
      : inputs_(inputs),
        function_(function),
        in_compute_(in_compute),
        values_(function.inst_count()),
        places_(function.inst_count()) {}

  FunctionGraph Run() {
    graph_.Reserve(function_.inst_count() / 2);
    flow_ = graph_.Add({Kind::kCallSite});
    DeclareParameters();
    out_.outputs.push_back(graph_.Add({}));
    FindPlaces(ir::Function::body());
    if ((Walk(ir::Function::body()) & kNext) != 0) Leave();
    return std::move(out_);
  }

 private:
  // Where a pointer into function memory points.
  struct Place {
    InstId variable;  // A var, or a pointer parameter.
    bool is_partial = false;
  };

  ir::Type TypeOf(Value value) const {
    return inputs_.module.types[inputs_.module.TypeOf(function_, value)];
  }
  NodeId NodeOf(Value value) const { return values_.Get(value.inst()); }
  NodeId OperandNode(InstId inst, uint32_t index) const {
    return NodeOf(function_.operand(inst, index));
  }
  Place PlaceOf(Value pointer) const { return places_.Get(pointer.inst()); }
  bool InScope(UniformityScope scope) const { return inputs_.scope == scope; }
  NodeId Add(Kind kind, InstId inst, std::initializer_list<NodeId> dependencies = {}) {
    return graph_.Add({kind, function_.span_of(inst), function_.name_of(inst)}, dependencies);
  }

  void DeclareParameters() {
    for (uint32_t i = 0; i < function_.parameters.size(); ++i) {
      const InstId parameter = function_.parameters[i];
      const ir::Type type = TypeOf(parameter);
      const bool is_tracked = type.is_pointer() && type.space == ir::Space::kFunction;
      values_[parameter] = graph_.Add({.kind = Kind::kParameter, .parameter = i});
      out_.outputs.push_back(is_tracked ? graph_.Add({}) : NodeId());
      if (!is_tracked) continue;
      places_[parameter] = {parameter};
      variables_.Set(parameter, graph_.Add({.kind = Kind::kParameterContents, .parameter = i}));
    }
  }

  // Records the variable that each pointer leads to, and the variables that each loop may change.
  void FindPlaces(ir::BlockId block) {
    for (const InstId inst : function_.Insts(block)) {
      const Op op = function_.op(inst);
      if (op == Op::kVar) {
        places_[inst] = {inst};
      } else if (op == Op::kAccess || op == Op::kLet) {
        const Place base = PlaceOf(function_.operand(inst, 0));
        places_[inst] = {base.variable, base.is_partial || op == Op::kAccess};
      } else if (op == Op::kStore) {
        NoteChange(function_.operand(inst, 0));
      } else if (op == Op::kCall) {
        for (const Value argument : function_.operands(inst)) NoteChange(argument);
      } else if (function_.first_block(inst)) {
        if (op == Op::kLoop) loops_.push_back(inst);
        for (const ir::BlockId nested : function_.blocks(inst)) FindPlaces(nested);
        if (op == Op::kLoop) loops_.pop_back();
      }
    }
  }

  // Adds the variable to `changed_in_` for each enclosing loop that began after its declaration.
  // Ids are in program order, so we can stop at a loop that began no later than the last loop that
  // listed the variable: that loop and those around it have listed it already.
  void NoteChange(Value pointer) {
    const InstId variable = PlaceOf(pointer).variable;
    if (!variable || loops_.empty()) return;
    const InstId latest = latest_loop_.Get(variable) ? latest_loop_.Get(variable) : variable;
    for (auto loop = loops_.rbegin(); loop != loops_.rend() && latest < *loop; ++loop) {
      inputs_.merges.Spend(1, function_.span_of(*loop));
      changed_in_[function_.first_block(*loop)].push_back(variable);
    }
    latest_loop_[variable] = std::max(latest, loops_.back());
  }

  // Control flow.

  Behaviors Walk(ir::BlockId block) {
    Behaviors behaviors = kNext;
    for (const InstId inst : function_.Insts(block)) behaviors = Sequence(behaviors, Visit(inst));
    return behaviors;
  }

  Behaviors Visit(InstId inst) {
    switch (function_.op(inst)) {
      case Op::kIf:
      case Op::kSwitch:
        return VisitBranch(inst);
      case Op::kLoop:
        return VisitLoop(inst);
      case Op::kYield:
        graph_.Connect(values_[function_[function_.parent(inst)].owner],
                       graph_.Both(flow_, OperandNode(inst, 0)));
        return kNext;
      case Op::kBreakUnless:
        flow_ = Add(Kind::kBranch, inst, {flow_, OperandNode(inst, 0)});
        variables_.Arrive(break_join_);
        return kBreaks | kNext;
      case Op::kBreak:
        variables_.Arrive(break_join_);
        return kBreaks;
      case Op::kContinue:
        variables_.Arrive(continue_join_);
        return kContinues;
      case Op::kReturn:
        if (function_[inst].operand_count != 0) {
          graph_.Connect(out_.outputs.back(), graph_.Both(flow_, OperandNode(inst, 0)));
        }
        Leave();
        return kReturns;
      default:
        values_[inst] = VisitValue(inst);
        return kNext;
    }
  }

  void Leave() {
    for (size_t i = 0; i < function_.parameters.size(); ++i) {
      const NodeId after = out_.outputs[i];
      if (after) graph_.Connect(after, variables_.Get(function_.parameters[i]));
    }
  }

  void CloseJoin(InstId construct) {
    inputs_.merges.Spend(variables_.CloseJoin(), function_.span_of(construct));
  }

  Behaviors VisitBranch(InstId inst) {
    const bool is_switch = function_.op(inst) == Op::kSwitch;
    if (function_[inst].type != ir::kVoid) values_[inst] = graph_.Add({});
    const NodeId before = flow_;
    const NodeId condition = Add(Kind::kBranch, inst, {flow_, OperandNode(inst, 0)});
    const NodeId after = graph_.Add({});
    const VariableValues::Join join = variables_.OpenJoin(inst);
    const ScopedValue break_join(break_join_, is_switch ? join : break_join_);
    Behaviors behaviors = 0;
    for (ir::BlockId block = function_.first_block(inst); block; block = function_[block].next) {
      variables_.Branch(inst, [&] {
        flow_ = condition;
        const Behaviors ends = Walk(block);
        if ((ends & kNext) != 0) variables_.Arrive(join);
        graph_.Connect(after, flow_);
        behaviors |= ends;
      });
    }
    CloseJoin(inst);
    if (is_switch) behaviors = SwitchBehaviors(behaviors);
    // Invocations reconverge after the branch only if none of them can jump out of it.
    flow_ = behaviors == kNext ? before : after;
    return behaviors;
  }

  // Gives each variable that the loop may change a new node for its value at the start of an
  // iteration. VisitLoop later connects that node to the value at the end.
  std::vector<std::pair<InstId, NodeId>> CarryVariables(InstId loop) {
    std::vector<std::pair<InstId, NodeId>> carried;
    for (const InstId variable : changed_in_[function_.first_block(loop)]) {
      carried.emplace_back(variable, graph_.Add({}, {variables_.Get(variable)}));
      variables_.Set(variable, carried.back().second);
    }
    return carried;
  }

  Behaviors VisitLoop(InstId inst) {
    const NodeId before = flow_;
    const NodeId start = flow_ = graph_.Add({}, {before});
    const auto carried = CarryVariables(inst);
    const ScopedValue break_join(break_join_, variables_.OpenJoin(inst));
    // The continuing block sees the body's variables.
    const ScopedValue continue_join(continue_join_, variables_.OpenJoin(InstId()));

    const Behaviors body = Walk(function_.first_block(inst));
    if ((body & kNext) != 0) variables_.Arrive(continue_join_);
    CloseJoin(inst);
    const Behaviors continuing = Walk(function_.second_block(inst));
    if (ReachesContinuing(body)) {
      graph_.Connect(start, flow_);
      for (const auto& [variable, node] : carried) graph_.Connect(node, variables_.Get(variable));
    }
    CloseJoin(inst);
    if ((body & kReturns) == 0) flow_ = before;
    return LoopBehaviors(body, continuing);
  }

  // Values. A value's node does not depend on the control flow; we add that dependency wherever the
  // value is stored, returned or branched on.

  NodeId VisitValue(InstId inst) {
    const Op op = function_.op(inst);
    if (op == Op::kCall) return VisitCall(inst);
    NodeId operands;
    for (uint32_t i = 0; i < function_[inst].operand_count; ++i) {
      operands = graph_.Both(operands, OperandNode(inst, i));
    }
    if (inputs_.checks_matrices) VisitMatrices(inst, operands);
    if (op == Op::kVar || op == Op::kStore) {
      Assign(PlaceOf(op == Op::kVar ? inst : function_.operand(inst, 0)), inst, operands);
      return {};
    }
    const NodeId value = op == Op::kLoad || ir::kAtomicOps.Has(op) ? VisitRead(inst, operands)
                         : kInvolvesOthers.Has(op)                 ? VisitBuiltin(inst, operands)
                                                                   : operands;
    const bool deserves_a_step = value && function_.name_of(inst) && !graph_[value].is_source();
    return deserves_a_step ? Add(Kind::kNamedValue, inst, {value}) : value;
  }

  // The whole subgroup makes a matrix and works on it. Only copying one needs no agreement.
  void VisitMatrices(InstId inst, NodeId operands) {
    const Op op = function_.op(inst);
    const bool is_operation = ir::kSubgroupMatrixOps.Has(op);
    const bool makes_zero =
        (op == Op::kVar || op == Op::kLet) && function_.operand(inst, 0).constant();
    if (!is_operation && !makes_zero && op != Op::kConstruct) return;
    const TypeId type = op == Op::kVar ? TypeOf(inst).element : function_[inst].type;
    if (!is_operation && !inputs_.holds_matrix(type)) return;
    const Span span = function_.span_of(inst);
    const Need need = {inputs_.ast.FiltersAt(span).subgroup_matrix_uniformity, span,
                       "subgroup_matrix_uniformity"};
    RequireFlow(inst, need);
    if (is_operation) RequireArgument(inst, operands, need);
  }

  void Assign(Place place, InstId inst, NodeId value) {
    if (!place.variable) return;
    const NodeId rest = place.is_partial ? variables_.Get(place.variable) : NodeId();
    variables_.Set(place.variable, graph_.Add({Kind::kAssignment, function_.span_of(inst),
                                               function_.name_of(place.variable)},
                                              {flow_, value, rest}));
  }

  // Whether the previous instruction is an `op` that came from the same source expression.
  bool ComesWith(InstId inst, Op op) const {
    const InstId previous = function_.previous(inst);
    return previous && function_.op(previous) == op &&
           function_.span_of(previous) == function_.span_of(inst);
  }

  NodeId VisitRead(InstId inst, NodeId address) {
    const Value pointer = function_.operand(inst, 0);
    if (const InstId variable = PlaceOf(pointer).variable) {
      return graph_.Both(address, variables_.Get(variable));
    }
    if (ComesWith(inst, Op::kBarrier)) {  // workgroupUniformLoad
      if (InScope(UniformityScope::kWorkgroup)) RequireArgument(inst, address, BarrierNeed(inst));
      return address;
    }
    const ir::Type type = TypeOf(pointer);
    if (type.space == ir::Space::kInput) return Add(Kind::kInput, inst);
    return type.access == ir::Access::kRead ? address : Add(Kind::kMutableMemory, inst);
  }

  NodeId VisitBuiltin(InstId inst, NodeId operands) {
    const Op op = function_.op(inst);
    const Span span = function_.span_of(inst);
    const bool in_subgroup = InScope(UniformityScope::kSubgroup);
    const bool is_uniform = kSameInWorkgroup.Has(op) || (in_subgroup && kSameInSubgroup.Has(op)) ||
                            (op == Op::kSubgroupSize && in_compute_);
    if (ir::kInvocationOps.Has(op)) {
      // WGSL does not count workgroup_index as uniform, though it is made of values that are.
      const bool is_workgroup_index =
          op == Op::kWorkgroupCount && ComesWith(inst, Op::kWorkgroupId);
      return is_uniform && !is_workgroup_index ? NodeId() : Add(Kind::kInput, inst);
    }
    if (op == Op::kBarrier) {
      if (!in_subgroup) RequireFlow(inst, BarrierNeed(inst));
    } else if (ir::kSubgroupOps.Has(op)) {
      if (in_subgroup) {
        const Need need = {inputs_.ast.FiltersAt(span).subgroup_uniformity, span,
                           "subgroup_uniformity"};
        RequireFlow(inst, need);
        if (kRelativeShuffles.Has(op)) RequireArgument(inst, OperandNode(inst, 1), need);
      }
      if (!is_uniform) return Add(Kind::kCollectiveResult, inst);
    } else if (TakesDerivatives(inst)) {
      if (!in_subgroup) {
        RequireFlow(inst, {inputs_.ast.FiltersAt(span).derivative_uniformity, span,
                           "derivative_uniformity"});
      }
      return Add(Kind::kCollectiveResult, inst);
    } else if (op == Op::kTextureLoad &&
               TypeOf(function_.operand(inst, ir::kTexture)).texture.access ==
                   ir::Access::kReadWrite) {
      return Add(Kind::kMutableMemory, inst);
    }
    return operands;
  }

  bool TakesDerivatives(InstId inst) const {
    if (function_.op(inst) != Op::kTextureSample) return ir::kDerivativeOps.Has(function_.op(inst));
    return !function_.operand(inst, ir::kLevel) && !function_.operand(inst, ir::kGradientX);
  }

  NodeId VisitCall(InstId inst) {
    const Summary& summary = inputs_.summaries[function_.operand(inst, 0).function()];
    RequireFlow(inst, summary.call_site);
    SmallVector<NodeId> contents;
    for (uint32_t i = 0; i < summary.parameters.size(); ++i) {
      const NodeId value = OperandNode(inst, i + 1);
      const InstId variable = PlaceOf(function_.operand(inst, i + 1)).variable;
      contents.push_back(variable ? graph_.Both(value, variables_.Get(variable)) : NodeId());
      RequireArgument(inst, value, summary.parameters[i].value);
      RequireArgument(inst, contents.back(), summary.parameters[i].contents);
    }
    SmallVector<NodeId> shared;
    const auto depend = [&](NodeId node, const Dependencies& dependencies) {
      if (dependencies.shared) graph_.Connect(node, shared[*dependencies.shared]);
      for (const auto [parameter, is_contents] : dependencies.inputs) {
        graph_.Connect(node, is_contents ? contents[parameter] : OperandNode(inst, parameter + 1));
      }
      return node;
    };
    for (const Dependencies& common : summary.outcomes.shared) {
      shared.push_back(depend(graph_.Add({}), common));
    }
    const auto outcome = [&](const Dependencies& dependencies, Kind if_always) {
      return depend(Add(dependencies.always ? if_always : Kind::kCallResult, inst), dependencies);
    };
    for (uint32_t i = 0; i < summary.parameters.size(); ++i) {
      const Place place = PlaceOf(function_.operand(inst, i + 1));
      if (!place.variable) continue;
      const NodeId written = outcome(summary.outcomes.outputs[i], Kind::kCallSideEffect);
      Assign(place, inst, graph_.Both(written, OperandNode(inst, i + 1)));
    }
    return outcome(summary.outcomes.outputs.back(), Kind::kCollectiveResult);
  }

  Need BarrierNeed(InstId inst) const { return {FilterSeverity::kError, function_.span_of(inst)}; }

  void RequireFlow(InstId call, Need need) {
    if (need.severity == FilterSeverity::kOff) return;
    out_.requirements.push_back({flow_, need, function_.span_of(call)});
  }

  void RequireArgument(InstId call, NodeId argument, Need need) {
    if (need.severity == FilterSeverity::kOff) return;
    out_.requirements.push_back(
        {graph_.Both(flow_, argument), need, function_.span_of(call), true});
  }

  UniformityInputs& inputs_;
  const ir::Function& function_;
  bool in_compute_;
  FunctionGraph out_;
  UniformityGraph& graph_ = out_.graph;
  VariableValues variables_{graph_};
  IdMap<InstId, NodeId> values_;
  IdMap<InstId, Place> places_;
  // For each loop's body, the variables declared before the loop that it may change.
  IdMap<ir::BlockId, std::vector<InstId>> changed_in_;
  IdMap<InstId, InstId> latest_loop_;  // For each variable, the last loop that listed it.
  SmallVector<InstId> loops_;          // The loops around FindPlaces' current instruction.
  NodeId flow_;
  VariableValues::Join break_join_ = 0;
  VariableValues::Join continue_join_ = 0;
};

}  // namespace

FunctionGraph BuildGraph(UniformityInputs& inputs, const ir::Function& function, bool in_compute) {
  return GraphBuilder(inputs, function, in_compute).Run();
}

}  // namespace refract::wgsl
