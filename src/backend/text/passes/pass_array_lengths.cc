#include "backend/text/passes/pass_array_lengths.h"

#include <algorithm>
#include <cstdint>
#include <map>

#include "base/budget.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/builder.h"

namespace refract::text {
namespace {

using ir::Op;
using ir::Value;

constexpr uint64_t kMaxPassedLengths = 2'000'000;

// The length of the one runtime-sized array in a global, or in what a parameter points to.
struct Length {
  Value root;
  Value value;
};

class LengthPasser {
 public:
  LengthPasser(ir::Module& module, BufferSizes& sizes) : module_(module), sizes_(sizes) {}

  void Run() {
    const std::vector<ir::FunctionId> roots = ir::EntryFunctions(module_);
    for (const ir::FunctionId id : roots) is_entry_point_[id] = true;
    for (const ir::FunctionId id : ir::CallGraph(module_).From(roots).functions) {
      ir::Function& function = module_[id];
      if (!function.MayUse({Op::kArrayLength, Op::kCall})) continue;
      by_root_.clear();
      for (const ir::InstId inst : function.AllInsts()) {
        if (function.op(inst) == Op::kCall) ExtendCall(id, inst);
        if (function.op(inst) == Op::kArrayLength) {
          function.Replace(inst, LengthOf(id, function.operand(inst, 0), inst));
        }
      }
      SortSizes(id);
    }
  }

 private:
  // Puts an entry point's new parameters in the order of their buffers.
  void SortSizes(ir::FunctionId id) {
    std::vector<BufferSize>& sizes = sizes_[id];
    std::ranges::sort(sizes, {}, [](BufferSize size) { return size.buffer.index(); });
    std::ranges::transform(sizes, module_[id].parameters.end() - std::ssize(sizes),
                           &BufferSize::parameter);
  }
  void ExtendCall(ir::FunctionId caller, ir::InstId call) {
    ir::Function& function = module_[caller];
    const ir::FunctionId callee = function.operand(call, 0).function();
    const std::vector<Length> needed = lengths_.Get(callee);
    if (needed.empty()) return;
    passed_lengths_.Spend(needed.size(), function.span_of(call));
    const std::vector<ir::InstId>& parameters = module_[callee].parameters;
    ir::ValueList operands = function.operands(call);
    for (const Length& length : needed) {
      Value pointer = length.root;
      if (pointer.inst()) {
        const auto parameter = std::find(parameters.begin(), parameters.end(), pointer.inst());
        pointer = operands[1 + (parameter - parameters.begin())];
      }
      operands.push_back(LengthOf(caller, pointer, call));
    }
    function.Rewrite(call, Op::kCall, operands);
  }

  Value LengthOf(ir::FunctionId id, Value pointer, ir::InstId user) {
    ir::Function& function = module_[id];
    const Value root = ir::RootOf(function, pointer);
    if (!root.global() && !function.Is(root, Op::kParameter)) {
      Refuse(function.span_of(user), "the length of this array is not known");
    }
    Value& value = by_root_[root.bits()];
    if (value) return value;
    value = is_entry_point_.Get(id)
                ? ComputeFromSize(id, root.global())
                : function.AddParameter(ir::kU32, NameAfter(function, root, "_length"));
    lengths_[id].push_back({root, value});
    return value;
  }

  Value ComputeFromSize(ir::FunctionId id, ir::GlobalId buffer) {
    REFRACT_CHECK(buffer);
    ir::Function& function = module_[id];
    const ir::InstId size = function.AddParameter(ir::kU32, NameAfter(function, buffer, "_size"));
    sizes_[id].push_back({buffer, size});

    // Lengths are computed at the start of the function, in the order of their first uses.
    ir::Builder builder(module_, function);
    if (lengths_[id].empty()) {
      builder.MoveToStart(ir::Function::body());
    } else {
      builder.MoveAfter(lengths_[id].back().value.inst());
    }
    Value bytes = size;
    ir::TypeId array = module_.types.Pointee(module_[buffer].type);
    if (module_.types[array].is_struct()) {
      const ir::Member last = module_.types.StructOf(array).members.back();
      if (last.offset != 0) bytes = builder.Emit(Op::kSub, {size, builder.U32(last.offset)});
      array = last.type;
    }
    const uint32_t stride = module_.types.Stride(module_.types[array].element);
    const Value length = builder.Emit(Op::kDiv, {bytes, builder.U32(stride)});
    function.SetName(length.inst(), NameAfter(function, buffer, "_length"));
    return length;
  }

  Name NameAfter(const ir::Function& function, Value root, std::string_view suffix) {
    const Name name = root.global() ? module_[root.global()].name : function.name_of(root.inst());
    return module_.names.Intern(Concat(name ? module_.names[name] : "buffer", suffix));
  }

  ir::Module& module_;
  BufferSizes& sizes_;
  IdMap<ir::FunctionId, bool> is_entry_point_;
  IdMap<ir::FunctionId, std::vector<Length>> lengths_;
  std::map<uint32_t, Value> by_root_;  // The current function's lengths, by their root.
  Budget passed_lengths_{kMaxPassedLengths,
                         "passing each function the lengths that it needs takes more arguments"};
};

}  // namespace

void PassArrayLengths(ir::Module& module, BufferSizes& sizes) {
  if (std::any_of(module.functions.begin(), module.functions.end(),
                  [&](ir::FunctionId id) { return module[id].MayUse({Op::kArrayLength}); })) {
    LengthPasser(module, sizes).Run();
  }
}

}  // namespace refract::text
