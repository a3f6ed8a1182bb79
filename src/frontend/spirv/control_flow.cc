// The part of FunctionReader that turns blocks and branches into nested statements.
//
// Walk follows the branches from a block, and stops at one that leaves the statement that it is
// filling. A merge instruction opens a Region, and the walk goes on at its merge block afterwards.
// Any other block is read where the walk meets it. So a block that two paths reach before they
// merge is read twice, as is a case that another one falls into.

#include <map>
#include <utility>

#include "frontend/spirv/function_reader.h"

namespace refract::spirv_reader {
namespace {

// What the functions that return the next label return when the walk is to stop. It is no id.
constexpr Word kStop = 0;

Flags HintsOf(const Instruction& merge) {
  if ((merge[2] & spv::LoopControlUnrollMask) != 0) return Flags::kUnroll;
  return (merge[2] & spv::LoopControlDontUnrollMask) != 0 ? Flags::kDontUnroll : Flags::kNone;
}

}  // namespace

void FunctionReader::FindPhis() {
  const Instruction* label = nullptr;
  for (uint32_t index = definition_.index; index < definition_.last; ++index) {
    const Instruction& phi = context().listing[index];
    if (phi.op == spv::OpLabel) label = &phi;
    if (phi.op != spv::OpPhi || label == nullptr) continue;
    context().Spend(phi.size(), phi);
    ++MeaningOf(*label).phi_count;
    for (size_t at = 0; at < phi.size(); at += 2) {
      copies_[{phi[at + 1], label->result}].emplace_back(&phi, phi[at]);
    }
  }
}

const Instruction& FunctionReader::BlockOf(Word label) {
  const Instruction& block = context().listing.Definition(label, spv::OpLabel, inst());
  if (!IsOwn(block)) inst().Reject('%', label, " is in another function");
  return block;
}

// The values that `fill` defines are visible until it returns.
void FunctionReader::Fill(ir::BlockId block, absl::FunctionRef<void()> fill) {
  RequireWithin(++context().nesting, spirv_limits::kMaxNesting,
                "branches, loops and calls nest deeper", span());
  visible_before_[block] = UINT32_MAX;
  Within(block, fill);
  visible_before_[block] = 0;
  --context().nesting;
}

// Calls `fill` with the region as the innermost one. Returns the label at which the walk goes on.
Word FunctionReader::Inside(Region& region, absl::FunctionRef<void()> fill) {
  Region* outer = std::exchange(innermost_, &region);
  if (outer != nullptr) {
    region.loop = outer->loop;
    region.breakable = outer->breakable;
  }
  if (KindOf(region) == Op::kLoop) region.loop = &region;
  if (KindOf(region) != Op::kIf) region.breakable = &region;
  fill();
  innermost_ = outer;
  return region.reaches_merge ? region.merge : kStop;
}

// With `enters_loop`, the label is the header of the loop whose body is being filled.
void FunctionReader::Walk(Word label, bool enters_loop) {
  std::vector<const Instruction*> path;
  while (label != kStop && (enters_loop || !Leave(label))) {
    const Instruction& block = BlockOf(label);
    const Instruction& merge = context().listing[block.last - 1];
    if (merge.op == spv::OpLoopMerge && !enters_loop) {
      if (MeaningOf(block).is_on_path) inst().Reject("only a continue block can branch backwards");
      label = ReadLoop(block, merge);
      continue;
    }
    enters_loop = false;
    if (std::exchange(MeaningOf(block).is_on_path, true)) {
      inst().Reject("it makes a loop that has no OpLoopMerge");
    }
    path.push_back(&block);
    label = ReadBlock(block);
  }
  for (const Instruction* block : path) MeaningOf(*block).is_on_path = false;
}

Word FunctionReader::ReadBlock(const Instruction& label) {
  const Listing& listing = context().listing;
  if (label.last == label.index) label.Reject("its block is empty");
  const Instruction& before_last = listing[label.last - 1];
  const bool selects = before_last.op == spv::OpSelectionMerge;
  const uint32_t end = label.last - (selects || before_last.op == spv::OpLoopMerge ? 1 : 0);
  for (uint32_t index = label.index + 1; index < end; ++index) Translate(listing[index]);

  Begin(listing[label.last]);
  const std::optional<Word> merge = selects ? std::optional(before_last[0]) : std::nullopt;
  switch (inst().op) {
    case spv::OpBranch:
      return Take({label.result, inst()[0]});
    case spv::OpBranchConditional:
      return ReadConditional(label.result, merge);
    case spv::OpSwitch:
      if (!merge) inst().Reject("it has no OpSelectionMerge");
      return ReadSwitch(label.result, *merge);
    case spv::OpReturn:
      Return({});
      return kStop;
    case spv::OpReturnValue:
      Return(Operand(0));
      return kStop;
    case spv::OpKill:
    case spv::OpTerminateInvocation:
      Kill();
      return kStop;
    case spv::OpUnreachable:
      ReturnAnything();
      return kStop;
    default:
      inst().Reject("a block cannot end in it");
  }
}

// Stores to the phis at the edge's end, and returns that end. A phi may take the old value of
// another phi there, so those are read before anything is stored.
Word FunctionReader::Take(const Edge& edge) {
  const Instruction& block = BlockOf(edge.to);
  const uint32_t phi_count = MeaningOf(block).phi_count;
  if (phi_count == 0) return edge.to;
  const auto& copies = copies_[{edge.from, edge.to}];
  if (copies.size() != phi_count) {
    inst().Reject("each OpPhi of %", edge.to, " needs one value from %", edge.from);
  }
  const auto value_of = [&](Word id) {
    return id == edge.condition ? module().Bool(edge.holds) : ValueOf(id);
  };
  ValueList early;
  for (const auto& [phi, id] : copies) {
    const Instruction& source = context().listing.Definition(id, *phi);
    const bool is_overwritten =
        source.op == spv::OpPhi && source.index > block.index && source.index < phi->index;
    early.push_back(is_overwritten ? value_of(id) : Value());
  }
  for (size_t index = 0; index < copies.size(); ++index) {
    const auto& [phi, id] = copies[index];
    if (id != phi->result)
      Apply(Op::kStore, {VariableOfPhi(*phi), early[index] ? early[index] : value_of(id)});
  }
  return edge.to;
}

// Whether a branch to the label is a `break` or a `continue`.
bool FunctionReader::IsJump(Word label) const {
  if (innermost_ == nullptr || innermost_->breakable == nullptr) return false;
  if (KindOf(*innermost_) == Op::kIf && label == innermost_->merge) return false;
  const Region* loop = innermost_->loop;
  return label == innermost_->breakable->merge ||
         (loop != nullptr &&
          (label == loop->merge || (label == loop->continue_target && !loop->is_continuing)));
}

// If a branch to the label leaves the statement that is being filled, this emits what that takes.
bool FunctionReader::Leave(Word label) {
  if (innermost_ == nullptr) return false;
  Region* loop = innermost_->loop;
  if (KindOf(*innermost_) == Op::kIf && label == innermost_->merge) {
    return innermost_->reaches_merge = true;
  }
  if (innermost_ == loop && loop->is_continuing && label == loop->header) return true;
  if (!IsJump(label)) return false;

  Region& breakable = *innermost_->breakable;
  if (&breakable != loop && label == breakable.merge) {
    breakable.reaches_merge = true;
    if (!IsDirectlyIn(breakable)) Emit(Op::kBreak);
  } else if (label == loop->merge) {
    BreakOutOfLoop();
  } else {
    loop->reaches_continue = true;
    if (IsDirectlyIn(*loop)) return true;
    Emit(Op::kContinue);
    loop->first_continue = std::min(loop->first_continue, function().inst_count());
  }
  return true;
}

// A `break` leaves only the innermost switch, so ReadSwitch takes the next step.
void FunctionReader::BreakOutOfLoop() {
  Region& breakable = *innermost_->breakable;
  if (innermost_->loop->is_continuing)
    inst().Reject("only its last block can leave a continue construct");
  innermost_->loop->reaches_merge = true;
  if (KindOf(breakable) == Op::kSwitch) {
    if (!breakable.leaves_loop) {
      const Position saved = position();
      MoveTo({function().parent(breakable.inst), breakable.inst});
      breakable.leaves_loop = Named("leaves_loop", Var(ir::kBool, module().Bool(false)));
      MoveTo(saved);
    }
    Store(breakable.leaves_loop, module().Bool(true));
  }
  Emit(Op::kBreak);
}

Word FunctionReader::ReadLoop(const Instruction& header, const Instruction& merge) {
  Begin(merge);
  const Flags guard = safety().bound_loops ? Flags::kChecked : Flags::kNone;
  Region loop = {.inst = Loop(guard | HintsOf(merge)),
                 .merge = BlockOf(merge[0]).result,
                 .header = header.result,
                 .continue_target = BlockOf(merge[1]).result};
  const ir::BlockId body = function().first_block(loop.inst);
  const Word next = Inside(loop, [&] {
    Fill(loop.block = body, [&] { Walk(loop.header, /*enters_loop=*/true); });
    if (!loop.reaches_continue || loop.continue_target == loop.header) return;
    loop.is_continuing = true;
    ++continuing_depth_;
    visible_before_[body] = loop.first_continue;
    Fill(loop.block = function().second_block(loop.inst), [&] { Walk(loop.continue_target); });
    visible_before_[body] = 0;
    --continuing_depth_;
  });
  if (!loop.may_be_killed) return next;

  const Position after = position();
  MoveToStart(body);
  Emit(Op::kBreakUnless, {Not(Load(context().killed))});
  MoveTo(after);
  ReturnIfKilled();
  if (next == kStop) ReturnAnything();
  return next;
}

Word FunctionReader::ReadSwitch(Word from, Word merge) {
  const Instruction& branch = inst();
  const Value selector = Operand(0);
  const ir::Type type = TypeInfo(selector);
  if (!type.is_scalar() || !type.of_integers()) branch.Reject("its selector is not an integer");

  // The cases are in the order of their blocks, which is the source's order.
  std::map<uint32_t, ValueList> cases;
  const uint32_t default_block = BlockOf(branch[1]).index;
  cases[default_block];
  for (size_t at = 2; at < branch.size();) {
    uint64_t bits = branch[at++];
    if (type.bits == 64) bits |= uint64_t{branch[at++]} << 32;
    cases[BlockOf(branch[at++]).index].push_back(module().Bits(TypeOf(selector), bits));
  }

  Region region = {.inst = Switch(selector), .merge = merge};
  const Word next = Inside(region, [&] {
    for (const auto& entry : cases) {
      region.block = AddCase(region.inst, entry.second, entry.first == default_block);
      Fill(region.block, [&] { Walk(Take({from, context().listing[entry.first].result})); });
    }
  });
  if (region.leaves_loop && next == kStop) BreakOutOfLoop();
  if (region.leaves_loop && next != kStop)
    IfThen(Load(region.leaves_loop), [&] { BreakOutOfLoop(); });
  return next;
}

// The conditional branch that ends a continue construct. `again` leads to the loop's header.
void FunctionReader::ReadBackEdge(Value condition, const Edge& again, const Edge& out) {
  if (!IsDirectlyIn(*innermost_)) inst().Reject("the loop has more than one back edge");
  innermost_->reaches_merge = true;
  if (HasPhis(again.to) || HasPhis(out.to)) {
    const InstId choice = If(condition);
    Within(function().first_block(choice), [&] { Take(again); });
    Within(function().second_block(choice), [&] { Take(out); });
  }
  Emit(Op::kBreakUnless, {condition});
}

Word FunctionReader::ReadConditional(Word from, std::optional<Word> merge) {
  Edge first = {from, inst()[1], inst()[0], true};
  Edge second = {from, inst()[2], inst()[0], false};
  if (first.to == second.to && !merge) return Take({from, first.to});

  // glslang writes `a || b` as `if (!a)`. With the arms swapped, it is printed as it was written.
  const Instruction& test = context().listing.Definition(inst()[0], inst());
  if (test.op == spv::OpLogicalNot && second.to == merge && HasPhis(second.to)) {
    std::swap(first, second);
    first = {from, first.to, test[0], true};
    second = {from, second.to, test[0], false};
  }
  const Value condition = As(ir::kBool, ValueOf(first.condition));
  const auto fill_arms = [&](InstId choice) {
    Fill(function().first_block(choice), [&] { Walk(Take(first)); });
    Fill(function().second_block(choice), [&] { Walk(Take(second)); });
  };
  if (merge) {
    Region region = {.inst = If(condition), .merge = *merge};
    return Inside(region, [&] { fill_arms(region.inst); });
  }

  // Without a merge, one edge usually jumps away. We put that edge second.
  const Region* loop = innermost_ != nullptr ? innermost_->loop : nullptr;
  const auto rank = [&](const Edge& edge) {
    return loop != nullptr && edge.to == loop->merge ? 2 : static_cast<int>(IsJump(edge.to));
  };
  if (rank(first) == 0 && rank(second) == 0) {
    fill_arms(If(condition));
    return kStop;
  }
  const bool swaps = rank(first) > rank(second);
  if (swaps) std::swap(first, second);
  const bool ends_loop = loop == innermost_ && second.to == loop->merge;
  if (ends_loop && loop->is_continuing && first.to == loop->header) {
    ReadBackEdge(swaps ? Not(condition) : condition, first, second);
    return kStop;
  }
  const InstId jump = If(swaps ? condition : Not(condition));
  Fill(function().first_block(jump), [&] { Walk(Take(second)); });
  return Take(first);
}

void FunctionReader::Return(Value value) {
  if (continuing_depth_ != 0) inst().Reject("it is in a continue construct");
  if ((value ? TypeOf(value) : ir::kVoid) != function().result_type) {
    inst().Reject("it does not give the function's type of result");
  }
  if (value) {
    Emit(Op::kReturn, {value});
  } else if (position().block != ir::Function::body()) {
    Emit(Op::kReturn);
  }
}

// Ends a path whose result does not matter. In a continuing block, the path just runs on.
void FunctionReader::ReturnAnything() {
  if (continuing_depth_ != 0) return;
  const TypeId type = function().result_type;
  Return(type == ir::kVoid ? Value() : module().Zero(type));
}

// The IR's discard lets the invocation run on, so every function on the way must return too.
// Otherwise a loop that only a kill ends would never end.
void FunctionReader::Kill() {
  RequireStage(Stage::kFragment);
  if (continuing_depth_ != 0) inst().Reject("it is in a continue construct");
  Emit(Op::kDiscard);
  may_kill_ = true;
  if (!is_entry_point_) {
    GlobalId& killed = context().killed;
    if (!killed) {
      killed = module().AddGlobal({.name = module().names.InternOwn("killed"),
                                   .type = types().Pointer(Space::kPrivate, ir::kBool),
                                   .initializer = module().Bool(false)});
    }
    Store(killed, module().Bool(true));
  }
  ReturnAnything();
}

// Nothing can return from a continuing block, so there ReadLoop makes the loop end first.
void FunctionReader::ReturnIfKilled() {
  may_kill_ = true;
  if (continuing_depth_ != 0) {
    innermost_->loop->may_be_killed = true;
  } else {
    IfThen(Load(context().killed), [&] { ReturnAnything(); });
  }
}

}  // namespace refract::spirv_reader
