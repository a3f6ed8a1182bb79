#include "frontend/wgsl/check/static_access.h"

#include <tuple>
#include <vector>

#include "base/reachable_labels.h"
#include "base/sort.h"
#include "frontend/wgsl/check/entry_points.h"

namespace refract::wgsl {
namespace {

class StaticAccess {
 public:
  StaticAccess(Context& context, std::span<const DeclarationId> order)
      : context_(context), ast_(context.ast) {
    for (const DeclarationId id : order) {
      if (MayLeadOn(id)) Summarize(id);
    }
  }

  void Check(DeclarationId entry, Stage stage) {
    entry_ = entry;
    stage_ = stage;
    resources_.clear();
    const std::vector<DeclarationId> reached = reached_.From(entry);
    context_.entry_point_uses.Spend(reached.size(), ast_[entry].span);
    for (const DeclarationId used : reached) {
      const StageLimit& limit = context_.symbols[used].stage_limits[static_cast<size_t>(stage)];
      if (limit.span) FailInStage(used, limit.span, Concat("'", limit.what, "'"));
      if (ast_[used].variable) CheckVariable(used);
    }
    CheckBindings();
    if (context_.dropped_code) KeepResources();
  }

 private:
  // One step of the path from the entry point `entry` to a declaration, for the notes of an error.
  struct Visit {
    DeclarationId entry, from;
    Span mention;
  };

  bool IsFunction(DeclarationId id) const {
    return static_cast<bool>(context_.symbols[id].function);
  }

  // Whether the declaration can lead to something that needs checking. Constants and structs
  // cannot.
  bool MayLeadOn(DeclarationId id) const {
    const Declaration& declaration = ast_[id];
    if (declaration.variable) return ast_[declaration.variable].kind != VariableKind::kConst;
    return IsFunction(id) || declaration.kind == DeclarationKind::kAlias;
  }

  template <typename Use>
  void ForEachMention(DeclarationId function, Use use) const {
    for (const Mention& mention : ast_[ast_[function].mentions]) {
      const DeclarationId used = context_.module_scope.Get(mention.name);
      if (used && context_.symbols[used].is_valid) use(used, mention.span);
    }
  }

  // Records what the declaration leads to that needs checking: variables, overrides, and functions
  // that some stage cannot run.
  void Summarize(DeclarationId id) {
    SmallVector<DeclarationId, 32> checked;
    SmallVector<DeclarationId, 32> successors;
    for (const StageLimit& limit : context_.symbols[id].stage_limits) {
      if (limit.span) checked.push_back(id);
    }
    ForEachMention(id, [&](DeclarationId used, Span /*mention*/) {
      if (!MayLeadOn(used)) return;
      successors.push_back(used);
      if (ast_[used].variable) checked.push_back(used);
    });
    reached_.Add(id, checked, successors);
  }

  Visit WayTo(DeclarationId declaration) {
    if (visits_[entry_].entry == entry_) return visits_[declaration];
    visits_[entry_] = {.entry = entry_};
    for (std::vector<DeclarationId> pending = {entry_}; !pending.empty();) {
      const DeclarationId function = pending.back();
      pending.pop_back();
      ForEachMention(function, [&](DeclarationId used, Span mention) {
        if (visits_[used].entry == entry_) return;
        visits_[used] = {entry_, function, mention};
        if (IsFunction(used)) pending.push_back(used);
      });
    }
    return visits_[declaration];
  }

  [[noreturn]] void FailInStage(DeclarationId function, Span span, const std::string& what) {
    constexpr int kMostNotes = 16;
    context_.diagnostics.Error(span,
                               Concat(what, " cannot be used in a ", StageName(stage_), " shader"));
    for (int notes = 0; function != entry_ && notes < kMostNotes; ++notes) {
      const Visit visit = WayTo(function);
      context_.diagnostics.Note(visit.mention,
                                Concat(context_.Quote(ast_[visit.from].name), " calls ",
                                       context_.Quote(ast_[function].name), " here"));
      function = visit.from;
    }
    throw CheckError();
  }

  void CheckVariable(DeclarationId declaration) {
    const Value value = context_.variables[ast_[declaration].variable].operand.value;
    if (context_.module.IsSymbolic(value)) KeepOverride(value);
    const ir::GlobalId id = value.global();
    if (!id) return;
    const ir::Global& global = context_.module[id];
    const ir::Type pointer = context_.types[global.type];
    const auto fail = [&](std::string_view kind) {
      const Visit visit = WayTo(declaration);
      FailInStage(visit.from, visit.mention,
                  Concat("the ", kind, " ", context_.Quote(global.name)));
    };
    if (pointer.space == Space::kWorkgroup && stage_ != Stage::kCompute) fail("workgroup variable");
    if (stage_ == Stage::kVertex) {
      if (pointer.space == Space::kStorage && pointer.access != ir::Access::kRead)
        fail("writable buffer");
      const ir::Type stored = context_.types[pointer.element];
      if ((stored.is_array() ? context_.types[stored.element] : stored).texture.access !=
          ir::Access::kRead)
        fail("writable texture");
    }
    if (global.binding || pointer.space == Space::kImmediate) resources_.push_back(id);
  }

  // An entry point may use only one immediate variable. They have no binding, so they all get the
  // same key and clash as two resources with one binding do.
  void CheckBindings() {
    const auto key = [&](ir::GlobalId id) {
      const std::optional<Binding> binding = context_.module[id].binding;
      return binding ? std::tuple(true, binding->group, binding->binding)
                     : std::tuple(false, 0U, 0U);
    };
    Sort(resources_, [&](ir::GlobalId a, ir::GlobalId b) {
      return std::tuple(key(a), a.index()) < std::tuple(key(b), b.index());
    });
    for (size_t i = 1; i < resources_.size(); ++i) {
      if (key(resources_[i - 1]) != key(resources_[i])) continue;
      const ir::Global& first = context_.module[resources_[i - 1]];
      const ir::Global& second = context_.module[resources_[i]];
      context_.FailWithNote(second.span,
                            Concat(context_.Quote(ast_[entry_].name), " uses both ",
                                   context_.Quote(first.name), " and ", context_.Quote(second.name),
                                   first.binding ? ", which have the same group and binding"
                                                 : ", but may have only one immediate variable"),
                            first.span, Concat(context_.Quote(first.name), " is declared here"));
    }
  }

  // A resource belongs to the pipeline's layout even if only unreachable code mentions it.
  void KeepResources() {
    ir::Builder builder(context_.module, context_.module[context_.symbols[entry_].function]);
    builder.MoveToStart(ir::Function::body());
    builder.SetSpan(ast_[entry_].span);
    for (const ir::GlobalId id : resources_) builder.Emit(ir::Op::kLet, {id});
  }

  // An override with no default must be given a value even if no code that runs depends on it. We
  // add the requirement `value == value`, because evaluating it asks for the value.
  void KeepOverride(Value value) {
    ir::Module& module = context_.module;
    if (module.overrides[module.constants[value.constant()].bits].initializer) return;
    module[context_.symbols[entry_].function].requirements.push_back(
        {.condition = module.Expression(ir::Op::kEq, ir::kBool, {value, value}, {})});
  }

  Context& context_;
  const Ast& ast_;
  DeclarationId entry_;
  Stage stage_ = Stage::kCompute;
  ReachableLabels<DeclarationId, DeclarationId> reached_;
  IdMap<DeclarationId, Visit> visits_;
  std::vector<ir::GlobalId> resources_;
};

}  // namespace

void CheckStaticAccess(Context& context, std::span<const DeclarationId> order) {
  StaticAccess access(context, order);
  for (const ir::EntryPoint& entry : context.module.entry_points) {
    context.Attempt([&] { access.Check(context.module_scope.Get(entry.name), entry.stage); });
  }
}

}  // namespace refract::wgsl
