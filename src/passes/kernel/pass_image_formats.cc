#include "passes/kernel/pass_image_formats.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/text/text.h"

namespace refract::passes {
namespace {

using ir::InstId;
using ir::Op;
using ir::TypeId;
using ir::Value;

// An extra parameter for an image: its format, or the same image with another component type.
struct Companion {
  uint32_t image;  // The image's index among the function's parameters.
  TypeId type;
  InstId parameter;
};

class FormatPasser {
 public:
  explicit FormatPasser(ir::Module& module)
      : module_(module), format_type_(module.types.Vector(ir::kU32, 2)) {}

  void Rewrite(ir::FunctionId id) {
    ir::Function& function = module_[id];
    const auto rewrite = [&](ir::Builder& builder, InstId inst) {
      if (function.op(inst) == Op::kCall) {
        ExtendCall(id, inst);
      } else if (function.op(inst) == Op::kTextureFormat) {
        function.Replace(inst, CompanionOf(id, function.operand(inst, ir::kTexture), format_type_));
      } else {
        MatchTexel(id, builder, inst);
      }
    };
    ir::ForEach(module_, function,
                {Op::kCall, Op::kTextureFormat, Op::kTextureLoad, Op::kTextureStore}, rewrite);

    std::vector<Companion>& companions = companions_[id];
    std::ranges::sort(companions, {}, [&](const Companion& companion) {
      const TypeId component = module_.types[companion.type].element;
      return std::pair(companion.image, companion.type == format_type_ ? 0 : component.index());
    });
    std::ranges::transform(companions, function.parameters.end() - std::ssize(companions),
                           &Companion::parameter);
  }

  void DeclareHidden(ir::EntryPoint& kernel) {
    for (const Companion& companion : companions_[kernel.function]) {
      kernel.hidden_parameters.push_back({.kind = companion.type == format_type_
                                                      ? HiddenArgument::Kind::kImageFormat
                                                      : HiddenArgument::Kind::kImageAlias,
                                          .resource = companion.image});
    }
  }

 private:
  void ExtendCall(ir::FunctionId caller, InstId call) {
    ir::Function& function = module_[caller];
    const std::vector<Companion> needed = companions_.Get(function.operand(call, 0).function());
    if (needed.empty()) return;
    ir::ValueList operands = function.operands(call);
    for (const Companion& companion : needed) {
      operands.push_back(CompanionOf(caller, operands[1 + companion.image], companion.type));
    }
    function.Rewrite(call, Op::kCall, operands);
  }

  void MatchTexel(ir::FunctionId id, ir::Builder& builder, InstId inst) {
    ir::Function& function = module_[id];
    const Value image = function.operand(inst, ir::kTexture);
    const ir::Type texture = builder.TypeInfo(image);
    const Value texel =
        function.op(inst) == Op::kTextureLoad ? inst : function.operand(inst, ir::kTexel);
    const TypeId component = module_.types.ScalarOf(builder.TypeOf(texel));
    if (component == texture.element) return;
    function.SetOperand(
        inst, ir::kTexture,
        CompanionOf(id, image, module_.types.TextureOf(component, texture.texture)));
  }

  // Returns the image's companion of this type, adding it if necessary. The image must be a
  // parameter: OpenCL C has no image variables, and we have already refused a choice between
  // images.
  Value CompanionOf(ir::FunctionId id, Value image, TypeId type) {
    ir::Function& function = module_[id];
    const InstId root = ir::RootOf(function, image).inst();
    const auto found = std::ranges::find(function.parameters, root);
    REFRACT_CHECK(found != function.parameters.end());
    const auto position = static_cast<uint32_t>(found - function.parameters.begin());
    for (const Companion& companion : companions_[id]) {
      if (companion.image == position && companion.type == type) return companion.parameter;
    }

    const std::string name = Concat(
        module_.names[function.name_of(root)], '_',
        type == format_type_ ? "format" : ir::PrintType(module_, module_.types[type].element));
    const InstId parameter =
        function.AddParameter(type, module_.names.Intern(name), function.span_of(root));
    companions_[id].push_back({position, type, parameter});
    return parameter;
  }

  ir::Module& module_;
  const TypeId format_type_;
  IdMap<ir::FunctionId, std::vector<Companion>> companions_;
};

bool TakesImage(const ir::Module& module, const ir::EntryPoint& entry) {
  const ir::Function& function = module[entry.function];
  return std::ranges::any_of(function.parameters, [&](InstId parameter) {
    return module.types[function[parameter].type].is_handle();
  });
}

}  // namespace

void PassImageFormats(ir::Module& module) {
  const auto takes_image = [&](const ir::EntryPoint& entry) { return TakesImage(module, entry); };
  if (std::ranges::none_of(module.entry_points, takes_image)) return;
  ir::ForEach(module, {Op::kIf}, [](ir::Builder& builder, InstId inst) {
    if (!builder.TypeInfo(inst).is_handle()) return;
    Refuse(builder.span(),
           "choosing between images at run time is not supported; use each image in a branch of "
           "its own");
  });
  FormatPasser passer(module);
  for (const ir::FunctionId id : module.functions) passer.Rewrite(id);
  for (ir::EntryPoint& kernel : module.entry_points) passer.DeclareHidden(kernel);
}

}  // namespace refract::passes
