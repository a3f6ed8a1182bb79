#include "backend/text/passes/pass_array_lengths.h"

#include <cstdint>
#include <string>
#include <string_view>

#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/builder.h"
#include "ir/queries.h"
#include "ir/value_passer.h"

namespace refract::text {
namespace {

using Need = ir::ValuePasser::Need;

std::string NameAfter(const ir::Module& module, const ir::Function& function, Value root,
                      std::string_view suffix) {
  const Name name = root.global() ? module[root.global()].name : function.name_of(root.inst());
  return Concat(name ? module.names[name] : "buffer", suffix);
}

// Adds a parameter for the buffer's size, and computes the length of its array from that.
Value ComputeFromSize(ir::Builder& builder, ir::GlobalId buffer) {
  REFRACT_CHECK(buffer);
  ir::Module& module = builder.module();
  ir::Function& function = builder.function();
  const Value size = function.AddParameter(
      ir::kU32, module.names.InternOwn(NameAfter(module, function, buffer, "_size")));
  Value bytes = size;
  ir::TypeId array = module.types.Pointee(module[buffer].type);
  if (module.types[array].is_struct()) {
    const ir::Member last = module.types.StructOf(array).members.back();
    if (last.offset != 0) bytes = builder.Emit(Op::kSub, {size, builder.U32(last.offset)});
    array = last.type;
  }
  const uint32_t stride = module.types.Stride(module.types[array].element);
  const Value length = builder.Emit(Op::kDiv, {bytes, builder.U32(stride)});
  return builder.Named(NameAfter(module, function, buffer, "_length"), length);
}

}  // namespace

void PassArrayLengths(ir::Module& module) {
  if (!ir::MayUse(module, {Op::kArrayLength})) return;

  // An entry point computes its lengths at its start, in the order of their first uses.
  const std::vector<ir::FunctionId> roots = ir::EntryFunctions(module);
  IdMap<ir::FunctionId, bool> is_entry_point;
  for (const ir::FunctionId id : roots) is_entry_point[id] = true;
  ir::InstId last_length;
  ir::ValuePasser passer(module, [&](ir::FunctionId id, Need need, ir::InstId user) -> Value {
    ir::Function& function = module[id];
    if (!need.subject.global() && !function.Is(need.subject, Op::kParameter)) {
      Refuse(function.span_of(user), "the length of this array is not known");
    }
    if (!is_entry_point.Get(id)) {
      return function.AddParameter(
          ir::kU32, module.names.InternOwn(NameAfter(module, function, need.subject, "_length")));
    }
    ir::Builder builder(module, function);
    builder.MoveToStart(ir::Function::body());
    if (last_length) builder.MoveAfter(last_length);
    return last_length = ComputeFromSize(builder, need.subject.global()).inst();
  });

  for (const ir::FunctionId id : ir::CallGraph(module).From(roots).functions) {
    ir::Function& function = module[id];
    if (!function.MayUse({Op::kArrayLength, Op::kCall})) continue;
    last_length = {};
    passer.Rewrite(id, [&](ir::InstId inst) {
      if (function.op(inst) != Op::kArrayLength) return;
      function.Replace(inst, passer.Get(id, {function.operand(inst, 0)}, inst));
    });
  }
  for (ir::EntryPoint& entry : module.entry_points) {
    passer.SortParameters(entry.function, [](Need need) { return need.subject.global().index(); });
    for (const auto& [need, size] : passer.PassedTo(entry.function)) {
      const uint32_t buffer = FindArgument(entry, need.subject).value();
      AddHiddenArgument(entry, {size, ir::Role::kBufferSize, buffer});
    }
  }
}

}  // namespace refract::text
