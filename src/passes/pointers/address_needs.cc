#include "passes/pointers/address_needs.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "passes/moved_globals.h"

namespace refract::passes::pointers {
namespace {

constexpr std::string_view kFollowsForeign =
    "this pointer may come from the host, from an earlier launch or from a number";
constexpr std::string_view kIsKept = "this stores an address where it may outlast the launch";
constexpr std::string_view kBecomesNumber = "this may turn an address into a number";
constexpr std::string_view kComparesBuffers =
    "this compares pointers into two buffers, which may overlap";

bool IsAtStart(const Target& target) { return target.bytes == Congruence{}; }

class Finder {
 public:
  Finder(const Module& module, PlainTypes& plain, RawPointers& raw, const PointsTo& points_to)
      : module_(module), plain_(plain), raw_(raw), points_to_(points_to) {}

  AddressNeeds Run();

 private:
  void CheckPointerUse(InstId inst);
  void CheckStore(const Targets& places, const Targets& stored);
  void CheckComparison(Op op, const Targets& left, const Targets& right);
  void CheckNumberUses();
  bool IgnoresBase(InstId inst, uint32_t index, const IdMap<InstId, Value>& pointers) const;
  uint64_t KnownAlignment(const Target& target) const;

  bool IsHostMemory(RootId root) const {
    return root == kDeviceRoot || IsBuffer(module_, points_to_[root]);
  }
  Targets TargetsOf(Value value) const { return points_to_.TargetsOf(instance_, value); }
  const Function& function() const { return module_[points_to_[instance_].function]; }
  void Escape(const Targets& targets, std::string_view reason);
  void Need(std::string_view reason);

  const Module& module_;
  PlainTypes& plain_;
  RawPointers& raw_;
  const PointsTo& points_to_;
  InstanceId instance_;
  Span span_;  // Of the instruction that is being checked.
  // The first in each instance or in what it calls. Callees are checked before their callers.
  IdMap<InstanceId, std::optional<AddressNeeds::Cause>> causes_;
  AddressNeeds needs_;
};

AddressNeeds Finder::Run() {
  for (const InstanceId instance : points_to_.live_instances()) {
    instance_ = instance;
    for (const InstId inst : raw_[points_to_[instance].function].insts) {
      span_ = function().span_of(inst);
      CheckPointerUse(inst);
    }
    if (function().MayUse({Op::kPointerToInteger})) CheckNumberUses();
  }
  for (const InstanceId kernel : points_to_.kernels())
    needs_.kernels.push_back(causes_.Get(kernel));
  return std::move(needs_);
}

void Finder::CheckPointerUse(InstId inst) {
  const FunctionId id = points_to_[instance_].function;
  const Op op = function().op(inst);
  const auto operand = [&](uint32_t index) { return function().operand(inst, index); };
  if (kMemoryOps.Has(op)) {
    if (!raw_.IsRaw(id, operand(0)) || raw_.IsPointerVariable(id, operand(0))) return;
    const Targets places = TargetsOf(operand(0));
    if (places.Find(kDeviceRoot) != nullptr) Need(kFollowsForeign);
    CheckStore(places, op == Op::kStore ? TargetsOf(operand(1)) : Targets());
  } else if (op == Op::kVar) {
    if (function()[inst].operand_count == 0 || raw_.IsPointerVariable(id, inst)) return;
    CheckStore(TargetsOf(inst), TargetsOf(operand(0)));
  } else if (kComparisons.Has(op)) {
    CheckComparison(op, TargetsOf(operand(0)), TargetsOf(operand(1)));
  } else if (op == Op::kCall) {
    const auto cause = causes_.Get(points_to_.CalleeOf(instance_, inst));
    if (!causes_[instance_]) causes_[instance_] = cause;
  } else if (WorksOnUnion(module_, function(), inst)) {
    for (const Value value : function().operands(inst)) Escape(TargetsOf(value), kBecomesNumber);
  }
}

// A load comes here too, with nothing stored, since it may read a table's pointers as numbers.
void Finder::CheckStore(const Targets& places, const Targets& stored) {
  for (const Target& place : places) {
    if (!IsMemory(place.root)) continue;
    const Root& root = points_to_[place.root];
    if (points_to_.HoldsBits(root)) {
      Escape(stored, IsHostMemory(place.root) ? kIsKept : kBecomesNumber);
      if (root.global && IsTable(module_, root.global)) Escape(root.contents, kBecomesNumber);
      // Other kernels trust that the pointers among the program's variables were stored as such.
      if (root.is_punned && IsProgramData(module_, root) && plain_.HoldsPointers(root.type)) {
        Need(kBecomesNumber);
      }
    } else if (IsProgramData(module_, root)) {
      const bool leads_elsewhere = std::ranges::any_of(stored, [&](const Target& target) {
        return target.root != place.root && IsHostMemory(target.root);
      });
      if (leads_elsewhere) Need(kIsKept);
    }
  }
}

// The host says which arguments are null and which start at the same place, and nothing more.
void Finder::CheckComparison(Op op, const Targets& left, const Targets& right) {
  const bool is_equality = op == Op::kEq || op == Op::kNe;
  for (const Target& one : left) {
    for (const Target& other : right) {
      if (one.root == other.root || !IsHostMemory(one.root) || !IsHostMemory(other.root)) continue;
      const bool are_arguments = one.root != kDeviceRoot && other.root != kDeviceRoot;
      if (is_equality && are_arguments && IsAtStart(one) && IsAtStart(other)) continue;
      return Need(kComparesBuffers);
    }
  }
}

// An address may become a number as long as each use of that number cancels the buffer's base.
void Finder::CheckNumberUses() {
  IdMap<InstId, Value> pointers;  // For each number that is an address, the pointer.
  for (const InstId inst : function().AllInsts()) {
    const Op op = function().op(inst);
    if (op == Op::kPointerToInteger) {
      pointers[inst] = function().operand(inst, 0);
      continue;
    }
    for (uint32_t index = 0; index < function()[inst].operand_count; ++index) {
      const Value pointer = pointers.Get(function().operand(inst, index).inst());
      if (!pointer) continue;
      const Type result = module_.types[function()[inst].type];
      if ((op == Op::kConvert || op == Op::kBitcast) && result.is_scalar() &&
          result.of_integers()) {
        pointers[inst] = pointer;
      } else if (!IgnoresBase(inst, index, pointers)) {
        span_ = function().span_of(inst);
        Escape(TargetsOf(pointer), kBecomesNumber);
      }
    }
  }
}

// Whether the instruction gives the same result wherever the buffer of its operand `index` lies.
bool Finder::IgnoresBase(InstId inst, uint32_t index, const IdMap<InstId, Value>& pointers) const {
  if (function()[inst].operand_count != 2) return false;
  const Op op = function().op(inst);
  const Value address = function().operand(inst, index);
  const Value other = function().operand(inst, 1 - index);
  const bool is_whole = module_.types[module_.TypeOf(function(), address)].bits == 64;
  Targets targets = TargetsOf(pointers.Get(address.inst()));

  if (const Value other_pointer = pointers.Get(other.inst())) {
    targets.Add(TargetsOf(other_pointer));
    const bool is_difference = op == Op::kSub || op == Op::kSubNoWrap;
    return (is_difference || kComparisons.Has(op)) &&
           std::ranges::count_if(targets, IsMemory, &Target::root) <= 1;
  }
  const std::optional<int64_t> known = module_.IntegerOf(other);
  if (!known) return false;
  if (op == Op::kEq || op == Op::kNe) return is_whole && *known == 0;

  const auto number = static_cast<uint64_t>(*known);
  const bool is_modulo = op == Op::kRem || op == Op::kRemTotal;
  if (op != Op::kAnd && !(is_modulo && index == 0 && std::has_single_bit(number))) return false;
  const uint64_t mask = is_modulo ? number - 1 : number;
  return std::ranges::all_of(targets,
                             [&](const Target& target) { return mask < KnownAlignment(target); });
}

uint64_t Finder::KnownAlignment(const Target& target) const {
  const GlobalId global = points_to_[target.root].global;
  if (!global) return UINT64_MAX;
  return std::max<uint64_t>(module_[global].alignment, kBufferAlignment);
}

void Finder::Escape(const Targets& targets, std::string_view reason) {
  for (const Target& target : targets) {
    const Root& root = points_to_[target.root];
    if (root.global && IsTable(module_, root.global)) {
      needs_.tables.insert(root.global);
      Need(reason);
    } else if (IsBuffer(module_, root)) {
      Need(reason);
    }
  }
}

void Finder::Need(std::string_view reason) {
  if (!causes_[instance_]) causes_[instance_] = {span_, reason};
}

}  // namespace

AddressNeeds FindAddressNeeds(const Module& module, PlainTypes& plain, RawPointers& raw,
                              const PointsTo& points_to) {
  return Finder(module, plain, raw, points_to).Run();
}

}  // namespace refract::passes::pointers
