#include "passes/shader/index_binding_arrays.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/shader/element_choice.h"
#include "passes/workarounds/vulkan_rows.h"

namespace refract::passes {
namespace {

// Returns the access that chooses the handle from a binding array, unless its index is known.
InstId ChoiceOf(const ir::Module& module, const ir::Function& function, Value handle) {
  const Value pointer = ir::LookThrough(function, handle, {Op::kLoad});
  if (!function.Is(pointer, Op::kAccess)) return {};
  return module.IsKnown(ir::LookThrough(function, function.operand(pointer.inst(), 1)))
             ? InstId()
             : pointer.inst();
}

class Splitter {
 public:
  explicit Splitter(ir::Module& module) : module_(module) {}

  void Run(const std::vector<GlobalId>& arrays) {
    for (const GlobalId id : module_.interface.source_globals)
      names_.emplace(module_.names[module_[id].name]);
    for (const GlobalId id : arrays) Split(id);
    for (const FunctionId id : module_.functions) Rewrite(module_[id]);
    const auto is_split = [&](GlobalId id) { return !elements_[id].empty(); };
    std::erase_if(module_.globals, is_split);
    std::erase_if(module_.interface.source_globals, is_split);
  }

 private:
  void Split(GlobalId id) {
    ir::Global element = module_[id];
    const std::string name(module_.names[element.name]);
    const ir::Type type = module_.types[module_.types.Pointee(element.type)];
    RequireWithin(
        type.count, wgsl_limits::kMaxSwitchedElements,
        Concat("the target cannot index a binding array, and '", name, "' has more elements"),
        element.span);
    cases_.Spend(type.count, element.span);
    element.type = module_.types.WithPointee(element.type, type.element);
    for (uint32_t index = 0; index < type.count; ++index) {
      // A host finds a resource by its name, so no two may have the same one.
      std::string own_name = Concat(name, '_', index);
      while (!names_.insert(own_name).second) own_name += '_';
      element.name = module_.names.Intern(own_name);
      element.part = DescriptorPart{.element = index, .array_size = type.count};
      elements_[id].push_back(module_.AddGlobal(element));
    }
  }

  void Rewrite(ir::Function& function) {
    std::set<GlobalId> named;
    std::vector<InstId> obsolete;
    Builder builder(module_, function);
    for (const InstId inst : function.AllInsts()) {
      const Op op = function.op(inst);
      builder.MoveBefore(inst);
      if (ir::kTextureOps.Has(op)) {
        ChooseFor(builder, inst);
      } else if (op == Op::kLoad && module_.types[function[inst].type].is_handle()) {
        if (ChoiceOf(module_, function, inst)) obsolete.push_back(inst);
      } else if (op == Op::kLet || op == Op::kAccess) {
        const GlobalId array = function.operand(inst, 0).global();
        if (!array || elements_[array].empty()) continue;
        const std::vector<GlobalId>& elements = elements_[array];
        if (named.insert(array).second) {
          // A pipeline's layout has every element of an array that the code names.
          cases_.Spend(elements.size(), builder.span());
          for (const GlobalId element : elements) builder.Emit(Op::kLet, {element});
        }
        if (op == Op::kLet || ChoiceOf(module_, function, inst)) {
          obsolete.push_back(inst);
          continue;
        }
        const uint64_t index =
            *module_.IntegerOf(ir::LookThrough(function, function.operand(inst, 1)));
        function.Replace(inst, elements[std::min<uint64_t>(index, elements.size() - 1)]);
      }
    }
    for (const InstId inst : obsolete) function.Remove(inst);
  }

  void ChooseFor(Builder& builder, InstId inst) {
    const ir::Function& function = builder.function();
    std::vector<ElementChoice> choices;
    for (const ir::TextureOperand operand : {ir::kTexture, ir::kSampler}) {
      const InstId access = ChoiceOf(module_, function, function.operand(inst, operand));
      if (access)
        choices.push_back({operand, elements_[function.operand(access, 0).global()],
                           function.operand(access, 1)});
    }
    if (!choices.empty()) ChooseElements(builder, inst, choices, cases_);
  }

  ir::Module& module_;
  IdMap<GlobalId, std::vector<GlobalId>> elements_;
  std::set<std::string> names_;  // Of all the globals.
  Budget cases_{wgsl_limits::kMaxBindingArrayCases, "the uses of binding arrays need more cases"};
};

}  // namespace

void IndexBindingArrays(ir::Module& module, const Options& options) {
  std::vector<GlobalId> arrays;
  for (const GlobalId id : module.globals) {
    if (module.types.IsBindingArray(module.types.Pointee(module[id].type))) arrays.push_back(id);
  }
  if (arrays.empty()) return;
  const Target target = options.target;
  const bool has_arrays = target == Target::kSpirv || target == Target::kSpirvAssembly ||
                          target == Target::kMsl || target == Target::kIr;
  if (!has_arrays || !options.features.Has(Feature::kDescriptorIndexing) ||
      IsOn(workarounds::kIndexedTextures, options))
    return Splitter(module).Run(arrays);
  ir::ForEach(module, {Op::kTextureSample}, [&](Builder& builder, InstId inst) {
    const ir::Function& function = builder.function();
    if (ChoiceOf(module, function, function.operand(inst, ir::kTexture)) ||
        ChoiceOf(module, function, function.operand(inst, ir::kSampler)))
      TakeGradients(builder, inst);
  });
}

}  // namespace refract::passes
