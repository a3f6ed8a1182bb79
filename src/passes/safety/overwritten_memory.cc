#include "passes/safety/overwritten_memory.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "ir/analysis.h"

namespace refract::passes {
namespace {

// A set of the variables that we follow, with one bit for each.
using Set = uint64_t;
constexpr size_t kMaxVariables = 64;

// What is true on every path to some instruction. Both sets only grow along a path.
struct Progress {
  // The arrays in which this invocation has written its own element, and the other variables that
  // the first invocation has written.
  Set written = 0;
  Set complete = 0;  // The variables that were written before a barrier.
};

class OverwriteFinder {
 public:
  OverwriteFinder(const ir::Module& module, const ir::Function& function,
                  std::array<uint32_t, 3> size)
      : module_(module), function_(function), size_(size) {}

  std::vector<GlobalId> Find(std::span<const GlobalId> variables,
                             const IdMap<GlobalId, bool>& is_used_by_callees) {
    for (const GlobalId id : variables) {
      const ir::Type type = module_.types[module_.types.Pointee(module_[id].type)];
      if (followed_.size() == kMaxVariables || (type.is_array() && !FitsWorkgroup(type))) continue;
      const Set bit = Set{1} << followed_.size();
      followed_.push_back(id);
      unseen_ |= bit;
      if (type.is_array()) arrays_ |= bit;
      if (is_used_by_callees.Get(id)) used_by_callees_ |= bit;
    }
    Visit(ir::Function::body(), {});
    std::vector<GlobalId> overwritten;
    for (const GlobalId id : followed_) {
      if ((unseen_ & SetOf(id)) != 0) overwritten.push_back(id);
    }
    return overwritten;
  }

 private:
  bool FitsWorkgroup(const ir::Type& array) const {
    const uint64_t area = uint64_t{size_[0]} * size_[1];
    return !array.override_count && area <= array.count && area * size_[2] == array.count;
  }

  Set SetOf(Value value) const {
    if (!value.global()) return 0;
    const auto found = std::ranges::find(followed_, value.global());
    return found == followed_.end() ? 0 : Set{1} << (found - followed_.begin());
  }

  // Whether the value numbers the workgroup's invocations from 0.
  bool IsOwnIndex(Value value) const {
    value = ir::LookThrough(function_, value);
    if (function_.Is(value, Op::kLocalIndex)) return true;
    return size_[1] == 1 && size_[2] == 1 && function_.Is(value, Op::kExtract) &&
           function_.Is(ir::LookThrough(function_, function_.operand(value.inst(), 0)),
                        Op::kLocalId) &&
           module_.IsZero(function_.operand(value.inst(), 1));
  }

  bool HoldsForFirstInvocation(Value condition) const {
    condition = ir::LookThrough(function_, condition);
    return function_.Is(condition, Op::kEq) && IsOwnIndex(function_.operand(condition.inst(), 0)) &&
           module_.IsZero(function_.operand(condition.inst(), 1));
  }

  // Returns the array, if the value points to this invocation's own element of one.
  Set ArrayOfOwnElement(Value pointer) const {
    if (!function_.Is(pointer, Op::kAccess)) return 0;
    const Set array = SetOf(function_.operand(pointer.inst(), 0)) & arrays_;
    return array != 0 && IsOwnIndex(function_.operand(pointer.inst(), 1)) ? array : 0;
  }

  Progress Visit(ir::BlockId block, Progress progress) {
    for (const InstId inst : function_.Insts(block)) {
      // Nothing that follows in this block can change the answer.
      if ((unseen_ & ~progress.complete) == 0) break;
      const Op op = function_.op(inst);
      if (op == Op::kIf) {
        progress = VisitIf(inst, progress);
      } else if (function_.first_block(inst)) {
        // A jump can cut these blocks short, so what they achieve does not count outside them.
        for (const ir::BlockId each : function_.blocks(inst)) Visit(each, progress);
      } else if (op == Op::kBarrier) {
        if (Has(function_[inst].flags, Flags::kWorkgroupMemory))
          progress.complete = progress.written;
      } else if (ArrayOfOwnElement(inst) == 0) {
        VisitOperands(inst, progress);
      }
    }
    return progress;
  }

  Progress VisitIf(InstId inst, Progress before) {
    const Progress if_true = Visit(function_.first_block(inst), before);
    const Progress if_false = Visit(function_.second_block(inst), before);
    Progress after = {if_true.written & if_false.written, if_true.complete & if_false.complete};
    if (HoldsForFirstInvocation(function_.operand(inst, 0))) {
      after.written |= if_true.written & ~arrays_;
    }
    return after;
  }

  // Any use of a variable but the stores that we look for may see what it holds. That includes
  // making another pointer into it.
  void VisitOperands(InstId inst, Progress& progress) {
    const Op op = function_.op(inst);
    Set used = op == Op::kCall ? used_by_callees_ : 0;
    for (uint32_t index = 0; index < function_[inst].operand_count; ++index) {
      const Value operand = function_.operand(inst, index);
      const Set whole = SetOf(operand);
      const Set element = ArrayOfOwnElement(operand);
      if (index == 0 && (op == Op::kStore || op == Op::kAtomicStore)) {
        progress.written |= element | (whole & ~arrays_);
      } else {
        used |= whole | element;
      }
    }
    unseen_ &= ~used | progress.complete;
  }

  const ir::Module& module_;
  const ir::Function& function_;
  std::array<uint32_t, 3> size_;
  std::vector<GlobalId> followed_;
  Set arrays_ = 0;
  Set used_by_callees_ = 0;
  Set unseen_ = 0;  // So far, no use of these comes before they are complete.
};

}  // namespace

std::vector<GlobalId> FindOverwritten(const ir::Module& module, const ir::EntryPoint& entry,
                                      std::span<const GlobalId> variables,
                                      const IdMap<GlobalId, bool>& is_used_by_callees) {
  const std::optional<std::array<uint32_t, 3>> size = module.WorkgroupSizeOf(entry);
  if (!size) return {};
  return OverwriteFinder(module, module[entry.function], *size).Find(variables, is_used_by_callees);
}

}  // namespace refract::passes
