#include "backend/wgsl/passes/declare_atomics.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "backend/wgsl/passes/retype_accesses.h"
#include "ir/composites.h"
#include "ir/rewrite.h"

namespace refract::wgsl_writer {
namespace {

// The parts of a variable that must be atomic. All the elements of an array count as its part 0.
struct Parts {
  std::map<uint32_t, Parts> within;
};

class Declarer {
 public:
  explicit Declarer(ir::Module& module) : module_(module), types_(module.types) {}

  void Run() {
    ir::ForEach(module_, ir::kAtomicOps | ir::OpSet{Op::kLoad, Op::kStore},
                [&](Builder& builder, InstId inst) { Note(builder, inst); });
    if (variables_.empty()) return;
    for (const auto& [id, parts] : variables_) {
      TypeId& pointer = module_[id].type;
      pointer = types_.WithPointee(pointer, WithAtomics(types_.Pointee(pointer), parts));
    }
    for (const FunctionId id : module_.functions) RetypeAccesses(module_, module_[id]);
    ir::ForEach(module_, {Op::kLoad, Op::kStore},
                [&](Builder& builder, InstId inst) { RewriteAccess(builder, inst); });
  }

 private:
  void Note(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const bool is_atomic = ir::kAtomicOps.Has(function.op(inst));
    if (!is_atomic && !Has(function[inst].flags, Flags::kVolatile)) return;
    function.SetFlags(inst, Without(function[inst].flags, Flags::kVolatile));

    const Value pointer = function.operand(inst, 0);
    const ir::Type type = builder.TypeInfo(pointer);
    if (types_[type.element].kind == ir::TypeKind::kAtomic) return;
    const bool is_lane =
        function.Is(pointer, Op::kAccess) &&
        types_[builder.TypeInfo(function.operand(pointer.inst(), 0)).element].is_vector();
    const bool is_word = type.element == ir::kI32 || type.element == ir::kU32;
    const bool is_shared = type.space == Space::kStorage || type.space == Space::kWorkgroup;
    if (is_word && !is_lane && is_shared && type.access != ir::Access::kRead) {
      PartsAt(builder, pointer);
    } else if (is_atomic) {
      Refuse(builder.span(), is_lane ? "WGSL has no atomic operation on a component of a vector"
                                     : "WGSL has atomic operations only on 32-bit integers");
    }
  }

  Parts& PartsAt(Builder& builder, Value pointer) {
    if (pointer.global()) return variables_[pointer.global()];
    const Value base = builder.function().operand(pointer.inst(), 0);
    const Value index = builder.function().operand(pointer.inst(), 1);
    const bool is_member = types_[builder.TypeInfo(base).element].is_struct();
    return PartsAt(builder, base).within[is_member ? *ir::PartNumber(builder, index) : 0];
  }

  TypeId WithAtomics(TypeId id, const Parts& parts) {
    const ir::Type type = types_[id];
    if (type.is_scalar()) return types_.Atomic(id);
    if (type.is_array()) {
      const TypeId element = WithAtomics(type.element, parts.within.at(0));
      return type.override_count ? types_.OverrideSizedArray(element, type.override_count)
                                 : types_.Array(element, type.count);
    }
    ir::Struct definition = types_.StructOf(id);
    for (const auto& [index, inner] : parts.within) {
      definition.members[index].type = WithAtomics(definition.members[index].type, inner);
    }
    const TypeId changed = types_.DeclareStruct(definition.name, definition.span);
    types_.DefineStruct(changed, std::move(definition.members), type.size, type.alignment);
    return changed;
  }

  void RewriteAccess(Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const Value pointer = function.operand(inst, 0);
    const bool loads = function.op(inst) == Op::kLoad;
    const TypeId type = builder.TypeOf(loads ? inst : function.operand(inst, 1));
    if (builder.TypeInfo(pointer).element == type) return;
    if (loads) return function.Replace(inst, Load(builder, pointer, type));
    Store(builder, pointer, function.operand(inst, 1));
    function.Remove(inst);
  }

  Value Load(Builder& builder, Value pointer, TypeId type) {
    if (builder.TypeInfo(pointer).element == type) return builder.Load(pointer);
    if (types_[type].is_scalar()) return builder.Emit(Op::kAtomicLoad, {pointer});
    return ir::BuildFromParts(builder, type, types_[type].is_array(), [&](Value index) {
      const TypeId part = types_.ElementOf(type, ir::PartNumber(builder, index).value_or(0));
      return Load(builder, builder.Emit(Op::kAccess, {pointer, index}), part);
    });
  }

  void Store(Builder& builder, Value pointer, Value value) {
    const TypeId type = builder.TypeOf(value);
    if (builder.TypeInfo(pointer).element == type) return builder.Store(pointer, value);
    if (types_[type].is_scalar()) {
      builder.Emit(Op::kAtomicStore, {pointer, value});
      return;
    }
    ir::ForEachPart(builder, type, types_[type].is_array(), [&](Value index) {
      const Value part = ir::ExtractPart(builder, value, index);
      Store(builder, builder.Emit(Op::kAccess, {pointer, index}), part);
    });
  }

  ir::Module& module_;
  ir::Types& types_;
  std::map<GlobalId, Parts> variables_;
};

}  // namespace

void DeclareAtomics(ir::Module& module) { Declarer(module).Run(); }

}  // namespace refract::wgsl_writer
