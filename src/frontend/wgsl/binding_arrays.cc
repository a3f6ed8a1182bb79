#include "frontend/wgsl/binding_arrays.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/concat.h"
#include "ir/builder.h"
#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/specializer.h"

namespace refract::wgsl {
namespace {

struct Array {
  uint32_t count = 0;
  std::string error;  // Why no pipeline can use the array, or empty.
};

// What a value stands for: a whole binding array or, with an index, one of its elements.
struct Handle {
  GlobalId array;
  Value index;
};

// The binding array that each of a function's parameters comes from, if any.
using Arrays = std::vector<GlobalId>;

class ArrayLowering {
 public:
  ArrayLowering(ir::Module& module, std::span<const BindingArraySize> sizes, const Safety& safety)
      : module_(module),
        types_(module.types),
        sizes_(sizes),
        flags_(safety.check_bounds ? Flags::kChecked : Flags::kNone),
        specializer_(module) {}

  void Run() {
    for (const GlobalId id : module_.globals) {
      if (IsArray(types_.Pointee(module_[id].type))) GiveSize(id);
    }
    // A function may be copied after it is rewritten. That is safe, because rewriting it again
    // changes only the uses of the parameters that the copy is for.
    std::erase_if(module_.functions, [&](FunctionId id) { return TakesArray(id); });
    for (const FunctionId id : module_.functions) specializer_.Keep(id);
    specializer_.Run([&](const auto& copy) { Rewrite(module_[copy.id], copy.signature); });
  }

 private:
  bool IsArray(TypeId type) const { return types_.IsBindingArray(type); }

  bool TakesArray(FunctionId id) const {
    return std::ranges::any_of(module_[id].parameters, [&](InstId parameter) {
      return IsArray(module_[id][parameter].type);
    });
  }

  void GiveSize(GlobalId id) {
    ir::Global& global = module_[id];
    const std::string_view name = module_.names[global.name];
    const ir::Type type = types_[types_.Pointee(global.type)];
    Array& array = arrays_[id];
    array.count = type.count;
    for (const BindingArraySize& size : sizes_) {
      if (type.is_runtime_array() && size.binding == global.binding) array.count = size.count;
    }
    if (array.count == 0) {
      array.error = Concat('\'', name,
                           "' needs a size, in its type or as a binding array size in the options");
    } else if (array.count > wgsl_limits::kMaxBindingArrayElements) {
      array.error = LimitMessage(Concat('\'', name, "' has more elements"),
                                 wgsl_limits::kMaxBindingArrayElements);
    }
    if (!array.error.empty()) array.count = 1;
    global.type = types_.WithPointee(global.type, types_.Array(type.element, array.count));
  }

  void Rewrite(ir::Function& function, std::span<const GlobalId> passed) {
    ir::Builder builder(module_, function);
    handles_.Clear();
    std::vector<InstId> obsolete;
    if (!passed.empty()) {
      const std::vector<InstId> parameters = std::exchange(function.parameters, {});
      for (size_t i = 0; i < parameters.size(); ++i) {
        const InstId parameter = parameters[i];
        if (!passed[i]) {
          function.parameters.push_back(parameter);
          continue;
        }
        handles_[parameter] = {passed[i]};
        if (!IsArray(function[parameter].type)) {
          handles_[parameter].index = function.AddParameter(ir::kU32, function.name_of(parameter));
        }
        obsolete.push_back(parameter);
      }
    }
    std::set<GlobalId> named;
    for (const InstId inst : function.AllInsts()) {
      builder.MoveBefore(inst);
      if (function.op(inst) == Op::kCall) {
        RewriteCall(builder, inst);
      } else if (ir::kTextureOps.Has(function.op(inst))) {
        RewriteTextureOp(builder, inst);
      } else if (function[inst].operand_count != 0) {
        const Value base = function.operand(inst, 0);
        Handle handle = HandleOf(base);
        if (!handle.array) continue;
        if (base.global() && named.insert(handle.array).second)
          UseWholeArray(builder, handle.array);
        // The instruction is a load or a let, unless it has an index.
        if (function[inst].operand_count == 2)
          handle.index = IndexInto(builder, handle.array, function.operand(inst, 1));
        handles_[inst] = handle;
        obsolete.push_back(inst);
      }
    }
    for (const InstId inst : obsolete) function.Remove(inst);
  }

  Handle HandleOf(Value value) {
    if (!value.global()) return handles_.Get(value.inst());
    return {arrays_[value.global()].count == 0 ? GlobalId() : value.global()};
  }

  // A pipeline's layout has an array that the code only names.
  void UseWholeArray(ir::Builder& builder, GlobalId id) {
    const Array& array = arrays_[id];
    builder.Emit(Op::kLet, {id});
    if (array.error.empty()) return;
    builder.function().requirements.push_back(
        {module_.Bool(false), module_[id].span, module_.names.Intern(array.error)});
  }

  // Returns the index as a u32. If it is a constant, it is known and in range.
  Value IndexInto(ir::Builder& builder, GlobalId id, Value index) {
    const Array& array = arrays_[id];
    const uint32_t count = array.count;
    if (!index.constant()) return builder.Convert(ir::kU32, index);
    const Value position = module_.IsKnown(index) ? builder.Convert(ir::kU32, index)
                                                  : module_.Expression(Op::kConvert, ir::kU32,
                                                                       {index}, builder.span());
    if (module_.IntegerOf(position).value_or(count) < count) return position;
    if (array.error.empty()) {
      const Value fits = module_.IsKnown(position)
                             ? module_.Bool(false)
                             : module_.Expression(Op::kLt, ir::kBool,
                                                  {position, builder.U32(count)}, builder.span());
      builder.function().requirements.push_back(
          {fits, builder.span(),
           module_.names.Intern(
               Concat("the index is out of range: the last element is ", count - 1))});
    }
    return builder.Emit(Op::kLet, {position});
  }

  Value LoadElement(ir::Builder& builder, Handle handle) const {
    return builder.Load(builder.Emit(Op::kAccess, {handle.array, handle.index}, flags_));
  }

  void RewriteTextureOp(ir::Builder& builder, InstId inst) {
    for (const ir::TextureOperand operand : {ir::kTexture, ir::kSampler}) {
      const Handle handle = HandleOf(builder.function().operand(inst, operand));
      if (handle.array) builder.function().SetOperand(inst, operand, LoadElement(builder, handle));
    }
  }

  void RewriteCall(ir::Builder& builder, InstId call) {
    ir::Function& function = builder.function();
    Arrays passed;
    ir::ValueList operands = {function.operand(call, 0)};
    for (uint32_t i = 1; i < function[call].operand_count; ++i) {
      Handle handle = HandleOf(function.operand(call, i));
      if (module_.IsKnown(handle.index))
        function.SetOperand(call, i, LoadElement(builder, std::exchange(handle, {})));
      passed.push_back(handle.array);
      const Value argument = handle.array ? handle.index : function.operand(call, i);
      if (argument) operands.push_back(argument);
    }
    if (passed == Arrays(passed.size())) return;
    operands[0] = specializer_.CopyFor(operands[0].function(), passed, builder.span());
    function.Rewrite(call, Op::kCall, operands);
  }

  ir::Module& module_;
  ir::Types& types_;
  std::span<const BindingArraySize> sizes_;
  Flags flags_;
  IdMap<GlobalId, Array> arrays_;
  IdMap<InstId, Handle> handles_;  // In the function being rewritten.
  ir::Specializer<Arrays> specializer_;
};

}  // namespace

void LowerBindingArrays(ir::Module& module, std::span<const BindingArraySize> sizes,
                        const Safety& safety) {
  const auto is_array = [&](const ir::Type& type) {
    return type.is_array() && module.types[type.element].is_handle();
  };
  if (ir::HasType(module, is_array)) ArrayLowering(module, sizes, safety).Run();
}

}  // namespace refract::wgsl
