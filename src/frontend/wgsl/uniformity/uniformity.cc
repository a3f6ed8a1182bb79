#include "frontend/wgsl/uniformity/uniformity.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "base/concat.h"
#include "frontend/wgsl/uniformity/function_graph.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"

namespace refract::wgsl {
namespace {

using Kind = Node::Kind;

// Explains why a requirement is not met.
class Reporter {
 public:
  Reporter(const Ast& ast, const Names& names, Diagnostics& diagnostics)
      : ast_(ast), names_(names), diagnostics_(diagnostics) {}

  void Report(const UniformityGraph& graph, const Requirement& requirement, NodeId source) {
    const Need& need = requirement.need;
    const Severity severity = need.severity == FilterSeverity::kError     ? Severity::kError
                              : need.severity == FilterSeverity::kWarning ? Severity::kWarning
                                                                          : Severity::kNote;
    const std::string callee = Callee(requirement.call);
    // A variable that holds a subgroup matrix has a requirement too, at its name.
    const auto is_call = [&](Span span) { return ast_.Text(span).ends_with(')'); };
    diagnostics_.Add(
        severity, DiagnosticCode::kUniformity, requirement.call,
        Concat(callee,
               requirement.is_argument     ? " needs an argument that is uniform"
               : is_call(requirement.call) ? " must be called in uniform control flow"
                                           : " must be declared in uniform control flow",
               need.rule.empty() ? "" : Concat(" [", need.rule, "]")),
        need.rule);
    if (need.builtin != requirement.call) {
      diagnostics_.Note(
          need.builtin,
          Concat(callee, is_call(need.builtin) ? " leads to this call of " : " leads to ",
                 Callee(need.builtin)));
    }
    ShowChain(graph, source);
  }

 private:
  // Adds a note for each step of the chain. Only the first and last steps of a long chain are
  // shown.
  void ShowChain(const UniformityGraph& graph, NodeId source) {
    constexpr size_t kStepsAtEachEnd = 5;
    std::vector<Node> steps;
    for (NodeId id = source; id; id = graph.FoundFrom(id)) {
      if (graph[id].span) steps.push_back(graph[id]);
    }
    for (size_t i = 0; i < steps.size(); ++i) {
      if (i >= kStepsAtEachEnd && i + kStepsAtEachEnd < steps.size()) continue;
      diagnostics_.Note(steps[i].span, Describe(steps[i]));
    }
  }

  std::string Describe(const Node& node) const {
    switch (node.kind) {
      case Kind::kInput:
        return Concat("the input '", ast_.Text(node.span), "' may differ between invocations");
      case Kind::kMutableMemory:
        return "this reads memory that can change, so it may differ between invocations";
      case Kind::kCollectiveResult:
        return Concat("the result of ", Callee(node.span), " may differ between invocations");
      case Kind::kCallSideEffect:
        return Concat("what ", Callee(node.span),
                      " writes through a pointer may differ between invocations");
      case Kind::kCallResult:
        return Concat(Callee(node.span), " passes that on");
      case Kind::kBranch:
        return "control flow depends on that here";
      default:
        return Concat("'", names_[node.name], "' depends on that here");
    }
  }

  // A call's span starts with the name of the function.
  std::string Callee(Span call) const {
    const std::string_view text = ast_.Text(call);
    return Concat("'", text.substr(0, text.find_first_of("(</ \t\r\n")), "'");
  }

  const Ast& ast_;
  const Names& names_;
  Diagnostics& diagnostics_;
};

using Report = std::function<void(const UniformityGraph&, const Requirement&, NodeId source)>;

// Reports the requirements that the function itself violates. Those that depend on its call site or
// its parameters go into the summary, for its callers to meet.
void FindNeeds(FunctionGraph& function, Summary& summary, const Report& report) {
  UniformityGraph& graph = function.graph;
  for (const FilterSeverity severity :
       {FilterSeverity::kError, FilterSeverity::kWarning, FilterSeverity::kInfo}) {
    for (const Requirement& requirement : function.requirements) {
      if (requirement.need.severity != severity) continue;
      NodeId source;
      for (const NodeId id : graph.Search(requirement.node)) {
        const Node& node = graph[id];
        if (node.is_source() && !source) source = id;
        if (node.kind == Kind::kCallSite) summary.call_site = requirement.need;
        if (node.kind == Kind::kParameter)
          summary.parameters[node.parameter].value = requirement.need;
        if (node.kind == Kind::kParameterContents)
          summary.parameters[node.parameter].contents = requirement.need;
      }
      if (source) report(graph, requirement, source);
    }
  }
}

Summary Summarize(FunctionGraph function, bool has_callers, const Report& report) {
  Summary summary;
  summary.parameters.resize(function.outputs.size() - 1);
  FindNeeds(function, summary, report);
  if (has_callers) summary.outcomes = FindOutcomes(function.graph, function.outputs);
  return summary;
}

bool MayHaveRequirements(const ir::Module& module, UniformityScope scope) {
  const ir::OpSet ops =
      scope == UniformityScope::kSubgroup
          ? ir::kSubgroupOps
          : ir::kDerivativeOps | ir::OpSet{ir::Op::kBarrier, ir::Op::kTextureSample};
  return std::any_of(module.functions.begin(), module.functions.end(),
                     [&](ir::FunctionId id) { return module[id].MayUse(ops); });
}

void Analyze(const Ast& ast, const ir::Module& module, UniformityScope scope,
             const Report& report) {
  const bool checks_matrices =
      scope == UniformityScope::kSubgroup && ast.IsEnabled(Extension::kSubgroupMatrix);
  if (!checks_matrices && !MayHaveRequirements(module, scope)) return;
  IdMap<ir::FunctionId, std::optional<Stage>> stages;
  for (const ir::EntryPoint& entry : module.entry_points) stages[entry.function] = entry.stage;
  UniformityInputs inputs = {ast, module, scope, checks_matrices};
  for (const ir::FunctionId id : module.functions) {
    const std::optional<Stage> stage = stages.Get(id);
    Summary summary = Summarize(BuildGraph(inputs, module[id], stage == Stage::kCompute),
                                /*has_callers=*/!stage, report);
    inputs.summaries[id] = std::move(summary);
  }
}

// Returns a copy that is as CheckModule would leave it: its ids are in program order, and no load
// looks like a part of workgroupUniformLoad.
ir::Function AsIfChecked(ir::Module& module, const ir::Function& function) {
  ir::Function copy;
  IdMap<InstId, Value> copies;
  for (const InstId parameter : function.parameters) {
    copies[parameter] = copy.AddParameter(function[parameter].type);
  }
  Builder builder(module, copy);
  CloneBlock(builder, function, ir::Function::body(), copies);
  ir::ForEach(module, copy, {Op::kBarrier}, [](Builder& at, InstId barrier) {
    at.MoveAfter(barrier);
    at.Emit(Op::kLet, {at.U32(0)});
  });
  return copy;
}

}  // namespace

void CheckUniformity(const Ast& ast, const ir::Module& module, Diagnostics& diagnostics) {
  Reporter reporter(ast, module.names, diagnostics);
  for (const UniformityScope scope : {UniformityScope::kWorkgroup, UniformityScope::kSubgroup}) {
    Analyze(ast, module, scope, [&](const auto&... what) { reporter.Report(what...); });
  }
}

std::optional<Span> FindUnprovedBarrier(ir::Module module) {
  ir::Prune(module);
  for (const ir::FunctionId id : module.functions) module[id] = AsIfChecked(module, module[id]);
  Ast ast;
  ast.filters[0].derivative_uniformity = FilterSeverity::kOff;
  std::optional<Span> barrier;
  Analyze(ast, module, UniformityScope::kWorkgroup,
          [&](const UniformityGraph& /*graph*/, const Requirement& requirement, NodeId /*source*/) {
            if (!barrier) barrier = requirement.need.builtin;
          });
  return barrier;
}

}  // namespace refract::wgsl
