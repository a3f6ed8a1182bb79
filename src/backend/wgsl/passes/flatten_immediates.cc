#include "backend/wgsl/passes/flatten_immediates.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/memoize.h"
#include "ir/analysis.h"
#include "ir/composites.h"
#include "ir/rewrite.h"
#include "ir/type_parts.h"
#include "passes/legalize/expand_ops.h"

namespace refract::wgsl_writer {
namespace {

// No device has this much immediate data. The limit keeps the new structs small.
constexpr uint32_t kMostBytes = 4096;

class Flattener {
 public:
  explicit Flattener(ir::Module& module) : module_(module), types_(module.types) {}

  void Run() {
    bool changes = false;
    for (const GlobalId id : module_.globals) {
      const ir::Type pointer = types_[module_[id].type];
      if (pointer.space != Space::kImmediate || !holds_array_(pointer.element)) continue;
      RequireWithin(types_[pointer.element].size, kMostBytes,
                    "immediate data with an array takes more bytes", module_[id].span);
      changes = true;
      declared_[id] = pointer.element;
      module_[id].type = types_.WithPointee(module_[id].type, Flat(pointer.element));
    }
    if (!changes) return;
    for (const FunctionId id : module_.functions) RewriteLoads(module_[id]);
  }

 private:
  TypeId Flat(TypeId id) {
    if (!holds_array_(id)) return id;
    return Memoize(flat_, id, [&] {
      const ir::Type type = types_[id];
      std::vector<ir::Member> members;
      for (uint32_t index = 0; index < type.count; ++index) {
        const Name name = type.is_struct() ? types_.StructOf(id).members[index].name
                                           : module_.names.Intern(Concat("at", index));
        members.push_back({name, Flat(types_.ElementOf(id, index)), types_.OffsetOf(id, index)});
      }
      const TypeId flat = types_.DeclareStruct(type.is_struct() ? types_.StructOf(id).name
                                                                : module_.names.InternOwn("Array"));
      types_.DefineStruct(flat, std::move(members), type.size, type.alignment);
      return flat;
    });
  }

  // `type` is the pointee as the source declared it.
  Value LoadWhole(Builder& builder, Value pointer, TypeId type) {
    added_.Spend(1, builder.span());
    if (!holds_array_(type)) return builder.Load(pointer);
    return ir::BuildFromParts(builder, type, /*as_loop=*/false, [&](Value index) {
      const TypeId part = types_.ElementOf(type, *ir::PartNumber(builder, index));
      return LoadWhole(builder, builder.Emit(Op::kAccess, {pointer, index}), part);
    });
  }

  Value Load(Builder& builder, Value old_pointer) {
    const ir::Function& function = builder.function();
    ValueList indices;  // The last one comes first.
    Value pointer = old_pointer;
    for (; pointer.inst(); pointer = function.operand(pointer.inst(), 0)) {
      indices.push_back(function.operand(pointer.inst(), 1));
    }
    TypeId type = declared_.Get(pointer.global());
    for (; !indices.empty(); indices.pop_back()) {
      const int64_t index = module_.IntegerOf(indices.back()).value_or(-1);
      if (index < 0 || index >= types_[type].count) break;
      pointer = builder.AccessElement(pointer, static_cast<uint32_t>(index));
      type = types_.ElementOf(type, static_cast<uint32_t>(index));
    }
    Value value = LoadWhole(builder, pointer, type);
    for (; !indices.empty(); indices.pop_back()) {
      value = builder.Emit(Op::kExtract, {value, indices.back()});
    }
    return value;
  }

  void RewriteLoads(ir::Function& function) {
    std::vector<InstId> stale_pointers;
    ir::ForEach(module_, function, {Op::kLoad, Op::kAccess}, [&](Builder& builder, InstId inst) {
      const Value pointer = function.operand(inst, 0);
      if (!declared_.Get(RootOf(function, pointer).global())) return;
      if (function.op(inst) == Op::kAccess) return stale_pointers.push_back(inst);
      function.Replace(inst, Load(builder, pointer));
    });
    for (const InstId inst : stale_pointers) function.Remove(inst);
  }

  ir::Module& module_;
  ir::Types& types_;
  ir::TypePredicate<> holds_array_ = ir::HasPartOfKind(types_, ir::TypeKind::kArray);
  IdMap<TypeId, TypeId> flat_;
  IdMap<GlobalId, TypeId> declared_;
  Budget added_ = passes::kExpansionBudget;
};

}  // namespace

void FlattenImmediates(ir::Module& module) { Flattener(module).Run(); }

}  // namespace refract::wgsl_writer
