#include "backend/wgsl/passes/use_weak_exchanges.h"

#include <optional>
#include <vector>

#include "backend/text/passes/polyfills.h"
#include "base/memoize.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"

namespace refract::wgsl_writer {
namespace {

constexpr std::string_view kExchange = "atomicCompareExchangeWeak($0, $1, $2)";

// Returns the instruction with which the WGSL front end made the builtin's result, if it did.
InstId ResultOfBuiltin(Builder& builder, InstId exchange) {
  const ir::Function& function = builder.function();
  const InstId test = function.next(exchange);
  const InstId result = function.Is(test, Op::kEq) ? function.next(test) : InstId();
  if (!function.Is(result, Op::kConstruct) || function.operand(result, 0) != exchange ||
      !builder.TypeInfo(result).is_struct()) {
    return {};
  }
  const Name name = builder.types().StructOf(builder.TypeOf(result)).name;
  return builder.module().names.IsOwn(name) ? result : InstId();
}

// WGSL cannot name the type of the builtin's result. So we may only take members from that result,
// and any other use gets a copy in a struct of our own.
void RestoreBuiltin(Builder& builder, InstId exchange, InstId result, bool is_only_taken_apart) {
  ir::Function& function = builder.function();
  const InstId test = function.next(exchange);
  const Value call =
      text::CallIntrinsic(builder, kExchange, builder.TypeOf(result), function.operands(exchange));
  function.Replace(test, builder.Extract(call, 1));
  function.Replace(exchange, builder.Extract(call, 0));
  if (is_only_taken_apart) function.Replace(result, call);
}

void Retry(Builder& builder, InstId exchange, TypeId result_type) {
  ir::Function& function = builder.function();
  const ValueList operands = function.operands(exchange);
  const Value old = builder.Named("old", builder.Var(builder.TypeOf(exchange)));
  builder.Within(function.first_block(builder.Loop()), [&] {
    const Value result =
        builder.Named("attempt", text::CallIntrinsic(builder, kExchange, result_type, operands));
    builder.Store(old, builder.Extract(result, 0));
    const Value failed = builder.Emit(Op::kNot, {builder.Extract(result, 1)});
    const Value matched = builder.Emit(Op::kEq, {builder.Extract(result, 0), operands[1]});
    builder.Emit(Op::kBreakUnless, {builder.Emit(Op::kAnd, {failed, matched})});
  });
  function.Replace(exchange, builder.Load(old));
}

IdMap<InstId, bool> FindUsedWhole(const ir::Function& function) {
  IdMap<InstId, bool> used_whole;
  for (const InstId inst : function.AllInsts()) {
    if (function.op(inst) == Op::kExtract) continue;
    for (const Value operand : function.operands(inst)) {
      if (operand.inst()) used_whole[operand.inst()] = true;
    }
  }
  return used_whole;
}

// Makes a 64-bit minimum or maximum into atomicStoreMin or atomicStoreMax, which take a vec2u.
void RestoreWideExtreme(Builder& builder, InstId inst) {
  ir::Function& function = builder.function();
  const ir::Module& module = builder.module();
  Value pair = LookThrough(function, function.operand(inst, 1), {Op::kBitcast});
  if (module.IsSymbolic(pair) && module.constants[pair.constant()].op == Op::kBitcast) {
    pair = module.constants.Operand(pair.constant(), 0);
  }
  pair = builder.Bitcast(builder.types().Vector(ir::kU32, 2), pair);
  const bool is_min = function.op(inst) == Op::kAtomicMin;
  text::CallIntrinsic(builder, is_min ? "atomicStoreMin($0, $1)" : "atomicStoreMax($0, $1)",
                      ir::kVoid, {function.operand(inst, 0), pair});
  function.Remove(inst);
}

void RestoreWideExtremes(ir::Module& module) {
  ir::Types& types = module.types;
  ir::TypePredicate<> holds_wide_atomic(types, [&](TypeId part) {
    return types[part].kind == ir::TypeKind::kAtomic && types[part].size == 8;
  });
  for (const GlobalId id : module.globals) {
    const ir::Type pointer = types[module[id].type];
    if (pointer.space == Space::kWorkgroup && holds_wide_atomic(pointer.element)) {
      Refuse(module[id].span, "WGSL has no 64-bit atomics in workgroup memory");
    }
  }
  for (const FunctionId id : std::vector(module.functions)) {
    std::optional<IdMap<InstId, uint32_t>> uses;
    ir::ForEach(module, module[id], {Op::kAtomicMin, Op::kAtomicMax},
                [&](Builder& builder, InstId inst) {
                  if (builder.TypeOf(inst) != ir::kU64) return;
                  if (!uses) uses = ir::CountUses(module[id]);
                  if (uses->Get(inst) != 0)
                    Refuse(builder.span(), "WGSL's 64-bit atomics give no result");
                  RestoreWideExtreme(builder, inst);
                });
  }
}

}  // namespace

void UseWeakExchanges(ir::Module& module) {
  RestoreWideExtremes(module);
  IdMap<TypeId, TypeId> result_types;
  const auto result_type_for = [&](TypeId value) {
    return Memoize(result_types, value, [&] {
      return module.types.NaturalStruct(module.names.InternOwn("exchange"),
                                        {{module.names.Intern("old_value"), value},
                                         {module.names.Intern("exchanged"), ir::kBool}});
    });
  };
  for (const FunctionId id : std::vector(module.functions)) {
    if (!module[id].MayUse({Op::kAtomicCompareExchange})) continue;
    const IdMap<InstId, bool> used_whole = FindUsedWhole(module[id]);
    ir::ForEach(module, module[id], {Op::kAtomicCompareExchange},
                [&](Builder& builder, InstId inst) {
                  const InstId result = ResultOfBuiltin(builder, inst);
                  if (result) return RestoreBuiltin(builder, inst, result, !used_whole.Get(result));
                  Retry(builder, inst, result_type_for(builder.TypeOf(inst)));
                });
  }
}

}  // namespace refract::wgsl_writer
