#include "passes/pointers/analysis/pointer_families.h"

#include <map>
#include <set>

#include "ir/analysis.h"

namespace refract::passes::pointers {
namespace {

constexpr ir::OpSet kKeepRoot = {Op::kOffset, Op::kAccess, Op::kPointerCast, Op::kLet};

// Whether the store is like `++p`.
bool OnlyMoves(const Function& function, InstId store) {
  const Value stored = ir::LookThrough(function, function.operand(store, 1), kKeepRoot);
  return function.Is(stored, Op::kLoad) &&
         function.operand(stored.inst(), 0) == function.operand(store, 0) &&
         function.parent(stored.inst()) == function.parent(store);
}

// For each if, loop and switch, the pointer variables that it may give another root.
std::map<InstId, std::set<InstId>> FindReassigned(const Function& function, const RawPointers& raw,
                                                  FunctionId id) {
  std::map<InstId, std::set<InstId>> reassigned;
  for (const InstId inst : function.AllInsts()) {
    if (function.op(inst) != Op::kStore) continue;
    const Value variable = function.operand(inst, 0);
    if (!raw.IsPointerVariable(id, variable) || OnlyMoves(function, inst)) continue;
    InstId owner = function[function.parent(inst)].owner;
    while (owner && reassigned[owner].insert(variable.inst()).second) {
      owner = function[function.parent(owner)].owner;
    }
  }
  return reassigned;
}

}  // namespace

PointerFamilies::PointerFamilies(const Module& module, const RawPointers& raw, FunctionId id) {
  const Function& function = module[id];
  std::map<InstId, std::set<InstId>> reassigned = FindReassigned(function, raw, id);
  for (const InstId inst : function.AllInsts()) {
    // Paths meet at the start of a block, and after its owner.
    const InstId previous = function.previous(inst);
    const auto met = reassigned.find(previous ? previous : function[function.parent(inst)].owner);
    if (met != reassigned.end()) {
      for (const InstId variable : met->second) families_[variable] = ++last_family_;
    }

    const Op op = function.op(inst);
    if (function[inst].operand_count == 0) continue;
    const Value first = function.operand(inst, 0);
    if (op == Op::kStore && raw.IsPointerVariable(id, first)) {
      const Family family = FamilyOf(function.operand(inst, 1));
      families_[first.inst()] = family;
    } else if (kKeepRoot.Has(op) || raw.IsPointerVariable(id, op == Op::kLoad ? first : inst)) {
      const Family family = FamilyOf(first);
      families_[inst] = family;
    }
  }
}

bool PointerFamilies::AreRelated(Value one, Value other) const {
  const Family family = families_.Get(one.inst());
  return family != 0 && family == families_.Get(other.inst());
}

PointerFamilies::Family PointerFamilies::FamilyOf(Value pointer) {
  if (!pointer.inst()) return ++last_family_;
  Family& family = families_[pointer.inst()];
  if (family == 0) family = ++last_family_;
  return family;
}

}  // namespace refract::passes::pointers
