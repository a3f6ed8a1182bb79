#include "backend/spirv/passes/share_resource_sizes.h"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/workarounds/never.h"

namespace refract::spirv {
namespace {

constexpr ir::OpSet kQueries = {Op::kArrayLength, Op::kTextureSize};
// Each shared number occupies a register for as long as the invocation runs.
constexpr size_t kMaxShared = 16;

// Asks for the length of a buffer's array, or for the size of a texture's first level.
struct Query {
  GlobalId resource;
  Value member;  // The array's place in the buffer's struct, if there is one.
  Value level;   // Zero, if the texture has levels.
};

struct Site {
  FunctionId function;
  InstId inst;
  Query query;
};

// A variable that holds a query's answer, or that less 1.
struct Shared {
  Query query;
  bool is_last_index = false;
  GlobalId variable;
};

// Returns the query, if its answer is the same throughout a launch.
std::optional<Query> AsQuery(const ir::Module& module, const ir::Function& function, InstId inst) {
  Query query;
  Value subject = ir::LookThrough(function, function.operand(inst, 0));
  if (function.op(inst) == Op::kTextureSize) {
    query.level = function.operand(inst, ir::kLevel);
    if (!function.Is(subject, Op::kLoad) || (query.level && !module.IsZero(query.level))) {
      return std::nullopt;
    }
    subject = function.operand(subject.inst(), 0);
  } else if (function.Is(subject, Op::kAccess)) {
    query.member = function.operand(subject.inst(), 1);
    subject = function.operand(subject.inst(), 0);
    if (!module.types[module.types.Pointee(module.TypeOf(function, subject))].is_struct()) {
      return std::nullopt;
    }
  }
  query.resource = ir::LookThrough(function, subject).global();
  if (!query.resource || module[query.resource].part) return std::nullopt;
  return query;
}

std::vector<Site> FindSites(ir::Module& module) {
  std::vector<Site> sites;
  for (const FunctionId id : module.functions) {
    ir::ForEach(module, module[id], kQueries, [&](Builder& b, InstId inst) {
      if (const auto query = AsQuery(module, b.function(), inst))
        sites.push_back({id, inst, *query});
    });
  }
  return sites;
}

// Returns the resources for which one invocation may ask more than once.
IdMap<GlobalId, bool> FindRepeated(const ir::Module& module, std::span<const Site> sites) {
  IdMap<FunctionId, bool> is_entry;
  for (const ir::EntryPoint& entry : module.entry_points) is_entry[entry.function] = true;
  IdMap<GlobalId, FunctionId> last_asker;
  IdMap<GlobalId, bool> is_repeated;
  for (const auto& [id, inst, query] : sites) {
    if (std::exchange(last_asker[query.resource], id) == id || !is_entry.Get(id) ||
        module[id].Enclosing(inst, {Op::kLoop})) {
      is_repeated[query.resource] = true;
    }
  }
  return is_repeated;
}

// Returns the next instruction if it subtracts 1 from this one, as in a clamp.
InstId DecrementOf(Builder& b, InstId size) {
  const ir::Function& function = b.function();
  const InstId next = function.next(size);
  const bool is_decrement = function.Is(next, Op::kSub) && function.operand(next, 0) == size &&
                            function.operand(next, 1) == b.Like(size, 1);
  return is_decrement ? next : InstId();
}

void LoadInstead(Builder& b, InstId size, const Shared& shared) {
  ir::Function& function = b.function();
  if (!shared.is_last_index) return function.Rewrite(size, Op::kLoad, {shared.variable});
  b.MoveBefore(size);
  const Value last = b.Load(shared.variable);
  if (const InstId decrement = DecrementOf(b, size)) function.Replace(decrement, last);
  // The size may have other uses. If it has none, the driver drops this sum.
  function.Rewrite(size, Op::kAdd, {last, b.Like(size, 1)});
}

void Fill(Builder& b, const Shared& shared) {
  const auto& [resource, member, level] = shared.query;
  Value size;
  if (b.types()[b.TypeInfo(resource).element].is_handle()) {
    size = b.QueryTexture(Op::kTextureSize, b.Load(resource), level);
  } else {
    size = b.Emit(Op::kArrayLength, {member ? b.Emit(Op::kAccess, {resource, member}) : resource});
  }
  b.Store(shared.variable, shared.is_last_index ? b.Emit(Op::kSub, {size, b.Like(size, 1)}) : size);
}

// Makes each entry point fill the variables that it reaches.
void FillAtStart(ir::Module& module, std::span<const Shared> all) {
  // A lone entry point reaches everything in a pruned module, and the call graph is costly.
  const bool reaches_all =
      module.entry_points.size() == 1 && (module.properties & ir::kUnpruned) == 0;
  std::vector<ir::CallGraph::Uses> reached;
  if (!reaches_all) reached = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < module.entry_points.size(); ++index) {
    Builder b(module, module[module.entry_points[index].function]);
    b.MoveToStart(ir::Function::body());
    b.SetSpan(b.function().span);
    for (const Shared& shared : all) {
      if (reaches_all ||
          std::ranges::binary_search(reached[index].globals, shared.variable, std::less())) {
        Fill(b, shared);
      }
    }
  }
}

}  // namespace

void ShareResourceSizes(ir::Module& module) {
  if (!workarounds::HasOnlyComputeStages(module)) return;
  const std::vector<Site> sites = FindSites(module);
  const IdMap<GlobalId, bool> is_repeated = FindRepeated(module, sites);
  std::vector<Shared> all;
  for (const Site& site : sites) {
    const GlobalId resource = site.query.resource;
    if (!is_repeated.Get(resource)) continue;
    Builder b(module, module[site.function]);
    auto shared =
        std::ranges::find(all, resource, [](const Shared& one) { return one.query.resource; });
    if (shared == all.end()) {
      if (all.size() == kMaxShared) continue;
      const bool is_last_index = static_cast<bool>(DecrementOf(b, site.inst));
      const GlobalId variable =
          module.AddGlobal({.name = module.names.InternOwn(is_last_index ? "last_index" : "size"),
                            .span = module[resource].span,
                            .type = module.types.Pointer(Space::kPrivate, b.TypeOf(site.inst))});
      shared = all.insert(all.end(), {site.query, is_last_index, variable});
    }
    LoadInstead(b, site.inst, *shared);
  }
  if (!all.empty()) FillAtStart(module, all);
}

}  // namespace refract::spirv
