#include "passes/pointers/analysis/address_needs.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "ir/op_table.h"
#include "passes/common/moved_globals.h"
#include "passes/pointers/analysis/address_numbers.h"
#include "passes/pointers/analysis/pointer_families.h"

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
  void CheckComparison(Op op, Value left, Value right);
  void CheckNumberUses();
  bool IgnoresBase(InstId inst, uint32_t index, const AddressNumber& number);
  bool HaveOneBase(Op op, Value one, Value other);
  bool AreRelated(Value one, Value other);
  uint64_t KnownAlignment(const Target& target) const;

  bool IsHostMemory(RootId root) const {
    return root == kDeviceRoot || IsBuffer(module_, points_to_[root]);
  }
  Targets TargetsOf(Value value) const { return points_to_.TargetsOf(instance_, value); }
  Targets TargetsOf(const AddressNumber& number) const;
  const AddressNumbers& numbers() const { return raw_[points_to_[instance_].function].numbers; }
  const Function& function() const { return module_[points_to_[instance_].function]; }
  void Escape(const Targets& targets, std::string_view reason);
  void Need(std::string_view reason);

  const Module& module_;
  PlainTypes& plain_;
  RawPointers& raw_;
  const PointsTo& points_to_;
  InstanceId instance_;
  Span span_;  // The location of the instruction that is being checked.
  // The first cause in each instance or in its callees. Callees are checked before their callers.
  IdMap<InstanceId, std::optional<AddressNeeds::Cause>> causes_;
  std::map<FunctionId, PointerFamilies> families_;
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
  } else if (ir::kComparisonOps.Has(op)) {
    CheckComparison(op, operand(0), operand(1));
  } else if (op == Op::kCall) {
    const auto cause = causes_.Get(points_to_.CalleeOf(instance_, inst));
    if (!causes_[instance_]) causes_[instance_] = cause;
  } else if (WorksOnUnion(module_, function(), inst)) {
    for (const Value value : function().operands(inst)) Escape(TargetsOf(value), kBecomesNumber);
  }
}

// Loads are checked here too, with `stored` empty, because a load may read a table's pointers as
// numbers.
void Finder::CheckStore(const Targets& places, const Targets& stored) {
  for (const Target& place : places) {
    if (!IsMemory(place.root)) continue;
    const Root& root = points_to_[place.root];
    if (points_to_.HoldsBits(root)) {
      Escape(stored, IsHostMemory(place.root) ? kIsKept : kBecomesNumber);
      if (root.global && IsTable(module_, root.global)) Escape(root.contents, kBecomesNumber);
      // Other kernels assume that the pointers in program-scope variables were stored as pointers,
      // and not as numbers.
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
void Finder::CheckComparison(Op op, Value left, Value right) {
  const bool is_equality = op == Op::kEq || op == Op::kNe;
  for (const Target& one : TargetsOf(left)) {
    for (const Target& other : TargetsOf(right)) {
      if (one.root == other.root || !IsHostMemory(one.root) || !IsHostMemory(other.root)) continue;
      const bool are_arguments = one.root != kDeviceRoot && other.root != kDeviceRoot;
      if (is_equality && are_arguments && IsAtStart(one) && IsAtStart(other)) continue;
      if (!AreRelated(left, right)) Need(kComparesBuffers);
      return;
    }
  }
}

// An address may become a number as long as no use of the number depends on where the buffer
// starts, as in `(size_t)p - (size_t)q` or `(size_t)p & 15`.
void Finder::CheckNumberUses() {
  for (const InstId inst : function().AllInsts()) {
    if (numbers().Find(inst) != nullptr) continue;
    span_ = function().span_of(inst);
    for (uint32_t index = 0; index < function()[inst].operand_count; ++index) {
      const AddressNumber* const number = numbers().Find(function().operand(inst, index));
      if (number != nullptr && !IgnoresBase(inst, index, *number)) {
        Escape(TargetsOf(*number), kBecomesNumber);
      }
    }
  }
}

// Whether the instruction gives the same result wherever the buffers of its operand `index` lie.
bool Finder::IgnoresBase(InstId inst, uint32_t index, const AddressNumber& number) {
  using Form = AddressNumber::Form;
  const Op op = function().op(inst);
  const bool is_whole = number.form == Form::kWhole;
  // PointsTo then knows which buffer the new pointer is in.
  if (op == Op::kIntegerToPointer) return is_whole && !points_to_.has_device_addresses();
  if (function()[inst].operand_count != 2 || number.form == Form::kDivided) return false;

  const Value other = function().operand(inst, 1 - index);
  if (const AddressNumber* const other_number = numbers().Find(other)) {
    return number.is_address() && other_number->is_address() &&
           HaveOneBase(op, number.pointers.front(), other_number->pointers.front());
  }
  const std::optional<int64_t> known = module_.IntegerOf(other);
  if (!known) return false;
  if (ir::kComparisonOps.Has(op)) return is_whole && !number.is_moved && *known == 0;

  // A remainder takes the sign of its dividend, which in a scrambled number depends on the base.
  const bool is_unsigned = module_.types[function()[inst].type].of_unsigned();
  const auto constant = static_cast<uint64_t>(*known);
  const bool is_modulo = (op == Op::kRem || op == Op::kRemTotal) && index == 0 &&
                         std::has_single_bit(constant) && (is_unsigned || number.is_address());
  if (op != Op::kAnd && !is_modulo) return false;
  const uint64_t mask = is_modulo ? constant - 1 : constant;
  return std::ranges::all_of(TargetsOf(number),
                             [&](const Target& target) { return mask < KnownAlignment(target); });
}

// Whether the bases cancel when `op` is applied to the addresses of the two pointers.
bool Finder::HaveOneBase(Op op, Value one, Value other) {
  if (!kSubtractions.Has(op) && !ir::kComparisonOps.Has(op)) return false;
  if (AreRelated(one, other)) return true;
  Targets both = TargetsOf(one);
  both.Add(TargetsOf(other));
  if (std::ranges::count_if(both, IsMemory, &Target::root) > 1) return false;
  if (ir::kComparisonOps.Has(op)) return true;

  // The distance from null is the address itself. Many pointers merely start as null, though, and a
  // device without addresses could not follow the result. So there only a certain null counts.
  if (points_to_.has_device_addresses()) return both.Find(kNullRoot) == nullptr;
  return std::ranges::any_of(TargetsOf(one), IsMemory, &Target::root) &&
         std::ranges::any_of(TargetsOf(other), IsMemory, &Target::root);
}

bool Finder::AreRelated(Value one, Value other) {
  const FunctionId id = points_to_[instance_].function;
  return families_.try_emplace(id, module_, raw_, id).first->second.AreRelated(one, other);
}

Targets Finder::TargetsOf(const AddressNumber& number) const {
  Targets targets;
  for (const Value pointer : number.pointers) targets.Add(TargetsOf(pointer));
  return targets;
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
