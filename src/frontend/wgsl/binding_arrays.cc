#include "frontend/wgsl/binding_arrays.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "frontend/wgsl/element_choice.h"
#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/specializer.h"

namespace refract::wgsl {
namespace {

struct Array {
  std::vector<GlobalId> elements;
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
  ArrayLowering(ir::Module& module, std::span<const BindingArraySize> sizes)
      : module_(module), types_(module.types), sizes_(sizes), specializer_(module) {}

  void Run() {
    const std::vector<GlobalId> declared = module_.globals;
    for (const GlobalId id : declared) names_.emplace(module_.names[module_[id].name]);
    for (const GlobalId id : declared) {
      if (IsArray(types_.Pointee(module_[id].type))) Split(id);
    }
    // A function may be copied after it is rewritten. That is safe, because rewriting it again
    // changes only the uses of the parameters that the copy is for.
    std::erase_if(module_.functions, [&](FunctionId id) { return TakesArray(id); });
    for (const FunctionId id : module_.functions) specializer_.Keep(id);
    specializer_.Run([&](const auto& copy) { Rewrite(module_[copy.id], copy.signature); });
    std::erase_if(module_.globals, [&](GlobalId id) { return !arrays_[id].elements.empty(); });
  }

 private:
  bool IsArray(TypeId type) const { return IsBindingArray(types_, types_[type]); }

  bool TakesArray(FunctionId id) const {
    return std::ranges::any_of(module_[id].parameters, [&](InstId parameter) {
      return IsArray(module_[id][parameter].type);
    });
  }

  void Split(GlobalId id) {
    ir::Global element = module_[id];
    const std::string name(module_.names[element.name]);
    const ir::Type type = types_[types_.Pointee(element.type)];
    uint32_t count = type.count;
    for (const BindingArraySize& size : sizes_) {
      if (type.is_runtime_array() && size.binding == element.binding) count = size.count;
    }
    Array& array = arrays_[id];
    if (count == 0) {
      array.error = Concat('\'', name,
                           "' needs a size, in its type or as a binding array size in the options");
    } else if (count > wgsl_limits::kMaxBindingArrayElements) {
      array.error = LimitMessage(Concat('\'', name, "' has more elements"),
                                 wgsl_limits::kMaxBindingArrayElements);
    }
    if (!array.error.empty()) count = 1;
    cases_.Spend(count, element.span);
    element.type = types_.WithPointee(element.type, type.element);
    for (uint32_t index = 0; index < count; ++index) {
      // A host finds a resource by its name, so no two may have the same one.
      std::string own_name = Concat(name, '_', index);
      while (!names_.insert(own_name).second) own_name += '_';
      element.name = module_.names.Intern(own_name);
      element.part = DescriptorPart{.element = index, .array_size = count};
      array.elements.push_back(module_.AddGlobal(element));
    }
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
    return {arrays_[value.global()].elements.empty() ? GlobalId() : value.global()};
  }

  // A pipeline's layout has every element of an array that the code names.
  void UseWholeArray(ir::Builder& builder, GlobalId id) {
    const Array& array = arrays_[id];
    cases_.Spend(array.elements.size(), builder.span());
    for (const GlobalId element : array.elements) builder.Emit(Op::kLet, {element});
    if (array.error.empty()) return;
    builder.function().requirements.push_back(
        {module_.Bool(false), module_[id].span, module_.names.Intern(array.error)});
  }

  // Returns the index as a u32. If it is a constant, it is known and in range.
  Value IndexInto(ir::Builder& builder, GlobalId id, Value index) {
    const Array& array = arrays_[id];
    const auto count = static_cast<uint32_t>(array.elements.size());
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

  // Loads the element that an operand stands for, if its index is known. Returns what the operand
  // stands for if it is still not a plain value.
  Handle ResolveOperand(ir::Builder& builder, InstId inst, uint32_t operand) {
    const Handle handle = HandleOf(builder.function().operand(inst, operand));
    const std::optional<int64_t> known = module_.IntegerOf(handle.index);
    if (!known) return handle;
    builder.function().SetOperand(inst, operand,
                                  builder.Load(arrays_[handle.array].elements[*known]));
    return {};
  }

  void RewriteTextureOp(ir::Builder& builder, InstId inst) {
    std::vector<ElementChoice> choices;
    for (const ir::TextureOperand operand : {ir::kTexture, ir::kSampler}) {
      const Handle handle = ResolveOperand(builder, inst, operand);
      if (handle.array) choices.push_back({operand, arrays_[handle.array].elements, handle.index});
    }
    if (!choices.empty()) ChooseElements(builder, inst, choices, cases_);
  }

  void RewriteCall(ir::Builder& builder, InstId call) {
    ir::Function& function = builder.function();
    Arrays passed;
    ir::ValueList operands = {function.operand(call, 0)};
    for (uint32_t i = 1; i < function[call].operand_count; ++i) {
      const Handle handle = ResolveOperand(builder, call, i);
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
  IdMap<GlobalId, Array> arrays_;
  std::set<std::string> names_;    // Of all the globals.
  IdMap<InstId, Handle> handles_;  // In the function being rewritten.
  ir::Specializer<Arrays> specializer_;
  Budget cases_{wgsl_limits::kMaxBindingArrayCases, "the uses of binding arrays need more cases"};
};

}  // namespace

void LowerBindingArrays(ir::Module& module, std::span<const BindingArraySize> sizes) {
  const auto is_array = [&](const ir::Type& type) { return IsBindingArray(module.types, type); };
  if (ir::HasType(module, is_array)) ArrayLowering(module, sizes).Run();
}

}  // namespace refract::wgsl
