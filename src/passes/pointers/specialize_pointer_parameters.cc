#include "passes/pointers/specialize_pointer_parameters.h"

#include <algorithm>
#include <map>
#include <vector>

#include "base/budget.h"
#include "ir/rewrite.h"

namespace refract::passes {
namespace {

using ir::FunctionId;
using ir::InstId;
using ir::Op;
using ir::Value;

// A pointer argument, taken apart.
struct Path {
  struct Step {
    Value index;
    bool is_member;  // A member's index is built into the copy. Any other index is an argument.
  };
  Value root;
  SmallVector<Step> steps;
};

Path PathOf(const ir::Builder& builder, Value pointer) {
  const ir::Function& function = builder.function();
  Path path;
  while (function.Is(pointer, Op::kAccess) || function.Is(pointer, Op::kLet)) {
    const Value base = function.operand(pointer.inst(), 0);
    if (function.Is(pointer, Op::kAccess)) {
      const ir::Type composite = builder.types()[builder.TypeInfo(base).element];
      path.steps.push_back({function.operand(pointer.inst(), 1), composite.is_struct()});
    }
    pointer = base;
  }
  path.root = pointer;
  std::ranges::reverse(path.steps);
  return path;
}

// A device address is an ordinary value.
bool IsLogicalPointer(const ir::Type& type) {
  return type.is_pointer() && type.space != ir::Space::kDevice;
}

bool TakesPointers(const ir::Module& module, const ir::Function& function) {
  return std::ranges::any_of(function.parameters, [&](InstId parameter) {
    return IsLogicalPointer(module.types[function[parameter].type]);
  });
}

class Specializer {
 public:
  explicit Specializer(ir::Module& module) : module_(module) {}

  // Works down from the entry points, so that only copies in use are made.
  void Run() {
    for (const ir::EntryPoint& entry_point : module_.entry_points) Enqueue(entry_point.function);
    while (!pending_.empty()) {
      ir::Function& function = module_[pending_.back()];
      pending_.pop_back();
      ir::ForEach(module_, function, {Op::kCall},
                  [&](ir::Builder& builder, InstId call) { RewriteCall(builder, call); });
    }
  }

 private:
  // Identifies a copy: the callee, followed by the root and the steps of each pointer argument.
  using Key = std::vector<uint32_t>;

  void Enqueue(FunctionId function) {
    if (!std::exchange(seen_[function], true)) pending_.push_back(function);
  }

  void RewriteCall(ir::Builder& builder, InstId call) {
    ir::Function& caller = builder.function();
    const ir::ValueList operands = caller.operands(call);
    FunctionId callee = operands[0].function();
    if (!TakesPointers(module_, module_[callee])) {
      Enqueue(callee);
      return;
    }

    Key key = {callee.index()};
    std::vector<Path> paths;
    ir::ValueList new_operands = {callee};
    bool needs_copy = false;
    for (const Value argument : std::span(operands).subspan(1)) {
      if (!IsLogicalPointer(builder.TypeInfo(argument))) {
        new_operands.push_back(argument);
        continue;
      }
      const Path& path = paths.emplace_back(PathOf(builder, argument));
      copied_instructions_.Spend(path.steps.size(), builder.span());  // Each call repeats them.
      needs_copy |= path.root.global() || !path.steps.empty();
      AppendPath(builder, path, key, new_operands);
    }

    if (needs_copy) {
      FunctionId& copy = copies_[key];
      if (!copy) copy = Copy(builder, callee, paths);
      callee = copy;
    }
    new_operands[0] = callee;
    caller.Rewrite(call, Op::kCall, new_operands);
    Enqueue(callee);
  }

  static void AppendPath(ir::Builder& builder, const Path& path, Key& key,
                         ir::ValueList& arguments) {
    if (!path.root.global()) arguments.push_back(path.root);
    key.insert(key.end(), {path.root.global().index(), builder.TypeOf(path.root).index(),
                           static_cast<uint32_t>(path.steps.size())});
    for (const auto [index, is_member] : path.steps) {
      if (is_member) {
        key.push_back(static_cast<uint32_t>(*builder.module().IntegerOf(index)));
      } else {
        arguments.push_back(builder.Convert(ir::kU32, index));
      }
    }
  }

  FunctionId Copy(const ir::Builder& caller, FunctionId callee, std::span<const Path> paths) {
    const ir::Function& original = module_[callee];
    copied_instructions_.Spend(original.inst_count(), caller.span());

    const FunctionId id = module_.AddFunction(module_.names[original.name], original.result_type);
    ir::Function& copy = module_[id];
    copy.span = original.span;
    ir::Builder builder(module_, copy);
    IdMap<InstId, Value> values(original.inst_count());
    for (const InstId parameter : original.parameters) {
      const Name name = original.name_of(parameter);
      builder.SetSpan(original.span_of(parameter));
      if (!IsLogicalPointer(module_.types[original[parameter].type])) {
        values[parameter] = copy.AddParameter(original[parameter].type, name, builder.span());
        continue;
      }
      const Path& path = paths.front();
      paths = paths.subspan(1);
      Value pointer = path.root;
      if (!pointer.global()) pointer = copy.AddParameter(caller.TypeOf(pointer), name);
      for (const auto [index, is_member] : path.steps) {
        pointer =
            builder.Emit(Op::kAccess, {pointer, is_member ? index : copy.AddParameter(ir::kU32)});
      }
      values[parameter] = pointer;
    }
    ir::CloneBlock(builder, original, ir::Function::body(), values);
    return id;
  }

  ir::Module& module_;
  std::vector<FunctionId> pending_;
  IdMap<FunctionId, bool> seen_;
  std::map<Key, FunctionId> copies_;
  Budget copied_instructions_ = kCopiesBudget;
};

}  // namespace

void SpecializePointerParameters(ir::Module& module) {
  const auto takes_pointers = [&](FunctionId id) { return TakesPointers(module, module[id]); };
  if (std::ranges::none_of(module.functions, takes_pointers)) return;
  Specializer(module).Run();
  ir::Prune(module);
}

}  // namespace refract::passes
