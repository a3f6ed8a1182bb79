#include "passes/pointers/analysis/points_to.h"

#include <algorithm>
#include <utility>

#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/op_table.h"

namespace refract::passes::pointers {
namespace {

constexpr int64_t kKeySeparator = -1;
constexpr size_t kKeyStart = 2;  // The function and the kernel come before the arguments.
constexpr int64_t kAnyKernel = -1;
constexpr uint64_t kFineStepsPerInstruction = 10;

// Returns the index of an access, extract or insert. Only a struct's index matters, and that is
// always a constant.
uint32_t IndexOf(const Module& module, const Function& function, InstId inst) {
  return static_cast<uint32_t>(module.IntegerOf(function.operand(inst, 1)).value_or(0));
}

// A pointer that roams over the rows of a workgroup's table has one offset. A typed path would
// divide that into a row and a column at each access, and the driver would then join them again.
bool IsFasterAsWords(const Types& types, const Root& root, const Path& path) {
  const auto divides = [](const PathStep& step) { return step.stride != 0; };
  if (root.space != Space::kWorkgroup || std::ranges::count_if(path, divides) < 2) return false;
  Type element = types[root.type];
  while (element.is_array()) element = types[element.element];
  return element.is_scalar() && element.bits == 32;
}

}  // namespace

std::unique_ptr<const PointsTo> PointsTo::Analyze(const Module& module, PlainTypes& plain,
                                                  RawPointers& raw, const PointerOptions& options) {
  std::unique_ptr<const PointsTo> result(new PointsTo(module, plain, raw, options, Grain::kFine));
  if (result->GivesUp()) result.reset(new PointsTo(module, plain, raw, options, Grain::kCoarse));
  return result;
}

PointsTo::PointsTo(const Module& module, PlainTypes& plain, RawPointers& raw,
                   const PointerOptions& options, Grain grain)
    : module_(module),
      plain_(plain),
      raw_(raw),
      has_device_addresses_(options.has_device_addresses),
      grain_(grain),
      budget_(options.budget),
      roots_(kDeviceRoot.index()) {
  for (const FunctionId function : module.functions) budget_ += module[function].inst_count();
  max_fine_steps_ = kFineStepsPerInstruction * budget_;
  roots_.push_back({.space = Space::kStorage, .is_punned = true});
  exposed_.Add({kDeviceRoot, kAnyOffset, kAnyField});
  for (const GlobalId global : module.globals) {
    if (!raw.IsRaw(module.functions.front(), global)) continue;
    const Type type = module.types[module[global].type];
    global_roots_[global] = AddRoot({.space = type.space, .type = type.element, .global = global},
                                    LogicalSpace(module, global));
  }
  for (Root& root : roots_) {
    if (root.global) root.contents = TargetsOfConstant(module[root.global].initializer);
    if (!has_device_addresses_ && IsProgramData(module, root)) {
      root.contents.Add({kNullRoot, kAnyOffset, kAnyField});
      root.contents.Add({RootOf(root.global), kAnyOffset, kAnyField});
    }
  }

  kernel_uses_ = ir::CallGraph(module).OfEntryPoints();
  for (kernel_ = 0; kernel_ < module.entry_points.size(); ++kernel_) {
    kernels_.push_back(AddInstance(module.entry_points[kernel_].function));
  }
  Solve();
}

bool PointsTo::CanReach(Space pointer, RootId root) const {
  if (!IsMemory(root) || (root == kDeviceRoot && pointer == Space::kConstant)) return true;
  const Space space = (*this)[root].space;
  return pointer == Space::kGeneric ? space != Space::kConstant : pointer == space;
}

bool PointsTo::HoldsBits(const Root& root) const {
  if (root.is_punned) return true;
  return IsBuffer(module_, root) && (has_device_addresses_ || !IsProgramData(module_, root));
}

Targets PointsTo::TargetsOf(InstanceId instance, Value value) const {
  if (const InstId inst = value.inst()) {
    const Instance& known = (*this)[instance];
    if (!plain_.HoldsPointers(module_[known.function][inst].type)) return {};
    return known.targets[raw_[known.function].positions.Get(inst)];
  }
  return TargetsOfConstant(value);
}

InstanceId PointsTo::CalleeOf(InstanceId instance, InstId call) const {
  const Instance& caller = (*this)[instance];
  return caller.callees[raw_[caller.function].positions.Get(call)];
}

std::optional<PointsTo::TypedRoute> PointsTo::FindRoute(InstanceId instance, Value pointer,
                                                        RootId root) const {
  // The program's own accesses carry more type information than a byte offset, so we keep as many
  // of them as we can.
  const Function& function = module_[(*this)[instance].function];
  TypedRoute route{.base = pointer};
  while (function.Is(route.base, Op::kAccess)) {
    route.accesses.push_back(route.base.inst());
    route.base = function.operand(route.base.inst(), 0);
  }
  while (true) {
    const TypeId part = module_.types.Pointee(module_.TypeOf(function, route.base));
    const Congruence bytes = TargetsOf(instance, route.base).Find(root)->bytes;
    if (std::optional<Path> path = FindPath(module_.types, (*this)[root].type, part, bytes)) {
      route.path = std::move(*path);
      std::ranges::reverse(route.accesses);
      return route;
    }
    if (route.accesses.empty()) return std::nullopt;
    route.base = route.accesses.back();
    route.accesses.pop_back();
  }
}

RootId PointsTo::AddRoot(Root root, Space logical_space) {
  const bool goes_in_buffer = root.global && IsLargeTable(module_, root.global);
  root.needs_words =
      goes_in_buffer ? !plain_.SuitsAnyBuffer(root.type) : !plain_.Suits(root.type, logical_space);
  // Typed paths into words serve only to tell the pointers in them apart.
  root.is_punned = root.needs_words &&
                   (!plain_.HoldsPointers(root.type) || plain_.HoldsPointersInUnions(root.type));
  roots_.push_back(std::move(root));
  return RootId(static_cast<uint32_t>(roots_.size() - 1));
}

Targets PointsTo::TargetsOfConstant(Value constant) const {
  if (!constant || !plain_.HoldsPointers(module_.TypeOf(constant))) return {};
  if (const std::optional<ir::ConstantAddress> address = AddressIn(module_, constant)) {
    return Targets({RootOf(address->global), {address->offset}});
  }
  const TypeId type = module_.TypeOf(constant);
  if (module_.types[type].is_pointer()) return Targets({kNullRoot});

  const ValueList elements = module_.constants.Operands(constant.constant());
  Targets targets;
  if (elements.size() < module_.types[type].count)
    targets.Add({.root = kNullRoot, .field = kAnyField});
  for (uint32_t i = 0; i < elements.size(); ++i) {
    targets.Add(TargetsOfConstant(elements[i]).PlacedAt(FieldOf(module_.types, type, i)));
  }
  return targets;
}

Field PointsTo::FieldAtEnd(InstanceId instance, const Root& root, const TypedRoute& route) const {
  Field field = 0;
  TypeId type = root.type;
  const auto descend = [&](uint32_t index) {
    field += FieldOf(module_.types, type, index);
    type = module_.types.ElementOf(type, index);
  };
  for (const PathStep& step : route.path) descend(step.index);
  for (const InstId access : route.accesses) {
    descend(IndexOf(module_, module_[(*this)[instance].function], access));
  }
  return field;
}

InstanceId PointsTo::AddInstance(FunctionId function) {
  const InstanceId id(static_cast<uint32_t>(instances_.size()));
  InstanceId keeper = id;
  if (grain_ == Grain::kCoarse)
    keeper = keepers_.try_emplace({function, KernelIn(function)}, id).first->second;
  const size_t count = raw_[function].insts.size();
  instances_.push_back({.function = function,
                        .keeper = keeper,
                        .targets = std::vector<Targets>(count),
                        .callees = std::vector<InstanceId>(count)});
  budget_ -= module_[function].inst_count();
  return id;
}

// Returns kAnyKernel if kernels can share the callee's instances, and otherwise the current kernel.
// They can share only if the arguments show every root that the callee can reach. That fails if it
// reads pointers from memory or, in the coarse analysis, passes pointers to a shared instance.
int64_t PointsTo::KernelIn(FunctionId callee) const {
  const RawPointers::Summary& summary = raw_[callee];
  const bool reaches_more =
      summary.reads_pointers || (grain_ == Grain::kCoarse && summary.passes_pointers);
  return reaches_more ? kernel_ : kAnyKernel;
}

// A call's key changes as its arguments' targets grow. If we can, we reuse `last`, the instance
// that the call had before, since a new one would add locals and spend the budget.
InstanceId PointsTo::InstanceFor(InstanceId last, FunctionId callee, Key key) {
  if (const auto known = instances_by_key_.find(key); known != instances_by_key_.end()) {
    return known->second;
  }
  InstanceId id = last;
  if (id && (*this)[id].callers == 1 && (*this)[id].key != nullptr) {
    instances_by_key_.erase(instances_by_key_.find(*(*this)[id].key));
  } else if (budget_ <= 0 && key.size() > kKeyStart) {
    InstanceId& shared = shared_instances_[{callee, kernel_}];
    if (!shared) shared = AddInstance(callee);
    return shared;
  } else {
    id = AddInstance(callee);
  }
  instances_[id.index()].key = &instances_by_key_.emplace(std::move(key), id).first->first;
  return id;
}

// Returns the target's offset within the root's struct, for an instance's key. One instance that
// served two different members would have no typed path to either.
int64_t PointsTo::MemberOffset(Target target) const {
  const Root& root = (*this)[target.root];
  if (!IsMemory(target.root) || root.is_punned) return 0;
  TypeId element = root.type;
  while (module_.types[element].is_array()) element = module_.types[element].element;
  const int64_t stride = module_.types.Stride(element);
  if (!module_.types[element].is_struct() || stride == 0) return 0;
  const Congruence within = target.bytes.Modulo(stride);
  return within.is_exact() ? within.offset : stride;
}

Targets& PointsTo::Facts(InstanceId instance, InstId inst) {
  Instance& known = instances_[instance.index()];
  return known.targets[raw_[known.function].positions.Get(inst)];
}

void PointsTo::GrowFacts(InstanceId instance, InstId inst, const Targets& more) {
  if (!Facts(instance, inst).Add(more)) return;
  changed_ = true;
  if (worklist_) worklist_->WakeUsers((*this)[instance].function, {instance, inst});
}

void PointsTo::GrowResult(InstanceId instance, const Targets& more) {
  if (!instances_[instance.index()].result.Add(more)) return;
  changed_ = true;
  if (worklist_) worklist_->WakeCalls(instance);
}

void PointsTo::GrowContents(RootId root, const Targets& more) {
  for (const Target& target : more) {
    if (!roots_[root.index()].contents.Add(target)) continue;
    changed_ = true;
    if (worklist_) worklist_->WakeLoads(root, target.field);
  }
}

void PointsTo::Visit(InstanceId instance, InstId inst) {
  const Function& function = module_[(*this)[instance].function];
  const auto operand = [&](uint32_t i) { return TargetsOf(instance, function.operand(inst, i)); };
  const Op op = function.op(inst);
  const TypeId type = function[inst].type;

  Targets result;
  InstId holder = inst;  // The instruction whose targets receive `result`.
  if (op == Op::kStore &&
      raw_.IsPointerVariable((*this)[instance].function, function.operand(inst, 0))) {
    holder = function.operand(inst, 0).inst();
    result = operand(1);
  } else if (kMemoryOps.Has(op)) {
    result = VisitMemoryOp(instance, inst);
  } else if (ir::kComparisonOps.Has(op)) {
    Targets both = operand(0);
    both.Add(operand(1));
    if (!both.has_one_root()) Observe(both);
  } else if (op == Op::kAccess || op == Op::kOffset) {
    const Move move = MoveOf(module_, function, inst);
    for (const Target& base : operand(0)) {
      result.Add({base.root, base.bytes.Plus({move.bytes, move.stride})});
    }
  } else if (op == Op::kPointerCast) {
    for (const Target& target : operand(0)) {
      result.Add(CanReach(module_.types[type].space, target.root) ? target : Target{kNullRoot});
    }
  } else if (op == Op::kPointerToInteger) {
    Expose(operand(0));
  } else if (op == Op::kIntegerToPointer) {
    result = Reachable(VisitIntegerToPointer(instance, inst), type);
  } else if (op == Op::kVar) {
    result = VisitVar(instance, inst);
  } else if (op == Op::kCall) {
    result = (*this)[CalleeOf(instance, inst)].result;
  } else if (op == Op::kReturn) {
    GrowResult(instance, operand(0));
  } else if (op == Op::kYield) {
    holder = function[function.parent(inst)].owner;
    result = operand(0);
  } else if (op == Op::kParameter) {
    // A kernel's struct argument may hold pointers, which the host made.
    if (instance == kernels_[kernel_]) result = Reachable(Forged(), type);
  } else {
    result = VisitComposite(instance, inst);
  }
  steps_.Spend(result.size(), function.span_of(inst));
  GrowFacts(instance, holder, result);
}

Targets PointsTo::VisitVar(InstanceId instance, InstId inst) {
  const FunctionId id = (*this)[instance].function;
  const Function& function = module_[id];
  Targets initial;
  if (function[inst].operand_count != 0) initial = TargetsOf(instance, function.operand(inst, 0));
  if (raw_.IsPointerVariable(id, inst)) return initial;

  const InstanceId keeper = (*this)[instance].keeper;
  RootId& root = local_roots_[{keeper, inst}];
  if (!root) {
    const TypeId type = module_.types.Pointee(function[inst].type);
    root = AddRoot({.type = type, .owner = keeper, .var = inst}, Space::kFunction);
  }
  roots_[root.index()].is_shared |= keeper != instance;
  GrowContents(root, initial);
  return Targets({root});
}

Targets PointsTo::VisitMemoryOp(InstanceId instance, InstId inst) {
  const FunctionId id = (*this)[instance].function;
  const Function& function = module_[id];
  const Value pointer = function.operand(inst, 0);
  if (raw_.IsPointerVariable(id, pointer)) return TargetsOf(instance, pointer);
  Targets stored;
  if (function.op(inst) == Op::kStore) stored = TargetsOf(instance, function.operand(inst, 1));

  const TypeId type = function[inst].type;
  Targets loaded;
  for (const Target& target : TargetsOf(instance, pointer)) {
    if (!IsMemory(target.root)) continue;
    Root& root = roots_[target.root.index()];
    root.is_shared |= root.owner && root.owner != instance;
    auto route = root.is_punned ? std::nullopt : FindRoute(instance, pointer, target.root);
    if (route && IsFasterAsWords(module_.types, root, route->path)) route.reset();
    const TypeId accessed = module_.types.Pointee(module_.TypeOf(function, pointer));
    if (!route) Pun(target, accessed);
    root.has_wide_words |= root.space == Space::kWorkgroup &&
                           ir::kAtomicOps.Has(function.op(inst)) &&
                           module_.types[accessed].size == 8;

    const Field field = route ? FieldAtEnd(instance, root, *route) : 0;
    GrowContents(target.root, stored.PlacedAt(field));
    const bool holds_bits = HoldsBits(root);
    if (holds_bits) Expose(root.contents);
    size_t steps = 1 + stored.size() + (holds_bits ? root.contents.size() : 0);
    if (plain_.HoldsPointers(type)) {
      const Field watched = module_.types[type].is_pointer() ? field : kAnyField;
      if (worklist_) worklist_->NoteLoad({instance, inst}, target.root, watched);
      const Targets found =
          holds_bits ? Forged() : root.contents.Within(field, module_.types[type].size);
      loaded.Add(found);
      steps += found.size();
    }
    steps_.Spend(steps, function.span_of(inst));
  }
  return Reachable(loaded, type);
}

// An access with no typed path that stays among the numbers leaves the root's pointers as they are.
void PointsTo::Pun(const Target& target, TypeId accessed) {
  Root& root = roots_[target.root.index()];
  if (root.is_punned) return;
  const bool spares_pointers =
      plain_.HoldsPointers(root.type) && !plain_.HoldsPointers(accessed) &&
      !plain_.MayOverlapPointers(root.type, target.bytes, module_.types[accessed].size);
  changed_ |= !std::exchange(spares_pointers ? root.needs_words : root.is_punned, true);
}

// Without device addresses no kernel can learn how far apart two buffers are. So a number that was
// moved from an address in one buffer cannot lead into another.
Targets PointsTo::VisitIntegerToPointer(InstanceId instance, InstId inst) const {
  const FunctionId id = (*this)[instance].function;
  const Value origin = raw_[id].numbers.PointerBehind(module_[id].operand(inst, 0));
  if (has_device_addresses_ || !origin) return Forged();
  const Targets own = TargetsOf(instance, origin);
  Targets targets;
  for (const Target& target : Forged()) {
    const bool is_host = target.root == kDeviceRoot || IsBuffer(module_, (*this)[target.root]);
    if (!is_host || own.Find(target.root) != nullptr) targets.Add(target);
  }
  return targets;
}

InstanceId PointsTo::BindCall(InstanceId instance, InstId inst) {
  const FunctionId caller = (*this)[instance].function;
  const ValueList operands = module_[caller].operands(inst);
  const FunctionId callee = operands[0].function();

  SmallVector<std::pair<InstId, Targets>, 4> arguments;
  Key key = {callee.index(), KernelIn(callee)};
  for (size_t i = 1; i < operands.size(); ++i) {
    const TypeId type = module_.TypeOf(module_[caller], operands[i]);
    const bool has_targets = module_.types[type].is_pointer() ? raw_.IsRaw(caller, operands[i])
                                                              : plain_.HoldsPointers(type);
    if (!has_targets) continue;
    arguments.emplace_back(module_[callee].parameters[i - 1], TargetsOf(instance, operands[i]));
    for (const Target& target : arguments.back().second) {
      key.insert(key.end(), {target.root.index(), target.field, MemberOffset(target)});
    }
    key.push_back(kKeySeparator);
  }

  InstanceId& last = instances_[instance.index()].callees[raw_[caller].positions.Get(inst)];
  const InstanceId bound = InstanceFor(last, callee, std::move(key));
  if (std::exchange(last, bound) != bound) ++instances_[bound.index()].callers;
  for (const auto& [parameter, targets] : arguments) GrowFacts(bound, parameter, targets);
  if (worklist_) worklist_->NoteCall({instance, inst}, bound);
  return bound;
}

// Handles every other instruction, whose result may point wherever its operands do.
Targets PointsTo::VisitComposite(InstanceId instance, InstId inst) {
  const Function& function = module_[(*this)[instance].function];
  const Types& types = module_.types;
  const Op op = function.op(inst);
  const TypeId type = function[inst].type;
  Targets targets;
  for (uint32_t i = 0; i < function[inst].operand_count; ++i) {
    Field field = 0;
    if (op == Op::kConstruct) field = FieldOf(types, type, i);
    if (op == Op::kInsert && i == 2) field = FieldOf(types, type, IndexOf(module_, function, inst));
    targets.Add(TargetsOf(instance, function.operand(inst, i)).PlacedAt(field));
  }
  if (WorksOnUnion(module_, function, inst)) {
    Expose(targets);
    targets = Forged();
  }
  if (op != Op::kExtract) return targets;
  const TypeId composite = module_.TypeOf(function, function.operand(inst, 0));
  const Field start = FieldOf(types, composite, IndexOf(module_, function, inst));
  return Reachable(targets.Within(start, types[type].size), type);
}

// Keeps only the targets that a value of that type can have in the kernel that is being walked.
Targets PointsTo::Reachable(const Targets& targets, TypeId type) const {
  Targets reachable;
  if (!plain_.HoldsPointers(type)) return reachable;
  const Type pointer = module_.types[type];
  for (Target target : targets) {
    const Root& root = (*this)[target.root];
    if (pointer.is_pointer() && !CanReach(pointer.space, target.root)) continue;
    if (pointer.is_pointer()) target.field = 0;
    const bool is_foreign = root.global && !IsTable(module_, root.global) &&
                            !std::binary_search(kernel_uses_[kernel_].globals.begin(),
                                                kernel_uses_[kernel_].globals.end(), root.global);
    if (!is_foreign) reachable.Add(target);
  }
  return reachable;
}

// Returns the targets of a pointer that is made from an integer: every exposed root, or null.
Targets PointsTo::Forged() const {
  Targets targets = exposed_;
  targets.Add({kNullRoot, kAnyOffset, kAnyField});
  targets.Add({kForgedRoot, kAnyOffset, kAnyField});
  return targets;
}

void PointsTo::Observe(const Targets& targets) {
  for (const Target& target : targets) roots_[target.root.index()].is_observed = true;
}

void PointsTo::Expose(const Targets& targets) {
  Observe(targets);
  for (const Target& target : targets) {
    if (IsMemory(target.root)) changed_ |= exposed_.Add({target.root, kAnyOffset, kAnyField});
  }
}

}  // namespace refract::passes::pointers
