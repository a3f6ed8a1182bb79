#include "passes/pointers/specialize_pointer_parameters.h"

#include <algorithm>
#include <compare>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/specializer.h"

namespace refract::passes {
namespace {

// What a function's copy knows about one pointer argument.
struct Path {
  ir::GlobalId global;  // The root. If it is not a global, the caller passes it.
  ir::TypeId root_type;
  // For each access, the member of a struct, or kIndexed if the caller passes the index.
  std::vector<uint32_t> steps;

  std::strong_ordering operator<=>(const Path&) const = default;
};
constexpr uint32_t kIndexed = UINT32_MAX;

using Specializer = ir::Specializer<std::vector<Path>>;

// A device address is an ordinary value.
bool IsLogicalPointer(const ir::Type& type) {
  return type.is_pointer() && type.space != ir::Space::kDevice;
}

bool TakesPointers(const ir::Module& module, const ir::Function& function) {
  return std::ranges::any_of(function.parameters, [&](InstId parameter) {
    return IsLogicalPointer(module.types[function[parameter].type]);
  });
}

// Takes a pointer argument apart, and appends the parts that the caller must pass.
Path SplitArgument(ir::Builder& builder, Value pointer, ir::ValueList& arguments) {
  const ir::Function& function = builder.function();
  SmallVector<InstId> accesses;
  pointer = ir::LookThrough(function, pointer);
  while (function.Is(pointer, Op::kAccess)) {
    accesses.push_back(pointer.inst());
    pointer = ir::LookThrough(function, function.operand(pointer.inst(), 0));
  }
  Path path = {.global = pointer.global(), .root_type = builder.TypeOf(pointer)};
  if (!path.global) arguments.push_back(pointer);
  for (auto access = accesses.rbegin(); access != accesses.rend(); ++access) {
    const Value index = function.operand(*access, 1);
    if (builder.types()[builder.TypeInfo(function.operand(*access, 0)).element].is_struct()) {
      path.steps.push_back(static_cast<uint32_t>(*builder.module().IntegerOf(index)));
    } else {
      path.steps.push_back(kIndexed);
      arguments.push_back(builder.Convert(ir::kU32, index));
    }
  }
  return path;
}

// Replaces each pointer parameter with the parts of its path, and with accesses that join them.
void SplitParameters(ir::Module& module, ir::Function& function, std::span<const Path> paths) {
  ir::Builder builder(module, function);
  builder.MoveToStart(ir::Function::body());
  function.builtin = {};  // The copy no longer has the builtin's parameters.
  auto path = paths.begin();
  for (const InstId parameter : std::exchange(function.parameters, {})) {
    if (!IsLogicalPointer(builder.TypeInfo(parameter))) {
      function.parameters.push_back(parameter);
      continue;
    }
    builder.SetSpan(function.span_of(parameter));
    Value pointer = path->global;
    if (!pointer) pointer = function.AddParameter(path->root_type, function.name_of(parameter));
    for (const uint32_t step : (path++)->steps) {
      const Value index = step == kIndexed ? function.AddParameter(ir::kU32) : builder.U32(step);
      pointer = builder.Emit(Op::kAccess, {pointer, index});
    }
    function.SetName(parameter, {});  // The name stays with the root.
    function.Replace(parameter, pointer);
  }
}

void RewriteCall(ir::Builder& builder, InstId call, Specializer& specializer, Budget& steps) {
  const ir::ValueList operands = builder.function().operands(call);
  const FunctionId callee = operands[0].function();
  if (!TakesPointers(builder.module(), builder.module()[callee])) return specializer.Keep(callee);

  std::vector<Path> paths;
  ir::ValueList new_operands = {callee};
  bool needs_copy = false;
  for (const Value argument : std::span(operands).subspan(1)) {
    if (!IsLogicalPointer(builder.TypeInfo(argument))) {
      new_operands.push_back(argument);
      continue;
    }
    const Path& path = paths.emplace_back(SplitArgument(builder, argument, new_operands));
    steps.Spend(path.steps.size(), builder.span());  // Each call repeats them.
    needs_copy |= path.global || !path.steps.empty();
  }
  if (needs_copy) {
    new_operands[0] = specializer.CopyFor(callee, paths, builder.span());
  } else {
    specializer.Keep(callee);
  }
  builder.function().Rewrite(call, Op::kCall, new_operands);
}

}  // namespace

void SpecializePointerParameters(ir::Module& module) {
  const auto takes_pointers = [&](FunctionId id) { return TakesPointers(module, module[id]); };
  if (std::ranges::none_of(module.functions, takes_pointers)) return;
  Specializer specializer(module);
  Budget steps = kCopiesBudget;
  for (const ir::EntryPoint& entry : module.entry_points) specializer.Keep(entry.function);
  specializer.Run([&](const Specializer::Instance& instance) {
    ir::Function& function = module[instance.id];
    if (!instance.signature.empty()) SplitParameters(module, function, instance.signature);
    ir::ForEach(module, function, {Op::kCall}, [&](ir::Builder& builder, InstId call) {
      RewriteCall(builder, call, specializer, steps);
    });
  });
  ir::Prune(module);
}

}  // namespace refract::passes
