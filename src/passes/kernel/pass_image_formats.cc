#include "passes/kernel/pass_image_formats.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/concat.h"
#include "ir/rewrite.h"
#include "ir/text/text.h"
#include "ir/value_passer.h"

namespace refract::passes {
namespace {

using Need = ir::ValuePasser::Need;

// A need's kind is kFormat for the image's format, or else the index of the component type with
// which the image is accessed.
constexpr uint32_t kFormat = ir::kVoid.index();

// The image must be a parameter: OpenCL C has no image variables, and we have already refused a
// choice between images.
uint32_t PositionOf(const ir::Function& function, Value image) {
  const auto found = std::ranges::find(function.parameters, image.inst());
  REFRACT_CHECK(found != function.parameters.end());
  return static_cast<uint32_t>(found - function.parameters.begin());
}

Value AddParameter(ir::Module& module, ir::Function& function, Need need) {
  const InstId image = need.subject.inst();
  const TypeId component(need.kind);
  const bool is_format = need.kind == kFormat;
  const TypeId type =
      is_format ? module.types.Vector(ir::kU32, 2)
                : module.types.TextureOf(component, module.types[function[image].type].texture);
  const std::string name = Concat(module.names[function.name_of(image)], '_',
                                  is_format ? "format" : ir::PrintType(module, component));
  return function.AddParameter(type, module.names.InternOwn(name), function.span_of(image));
}

void RewriteUse(ir::Module& module, ir::ValuePasser& passer, ir::FunctionId id, InstId inst) {
  ir::Function& function = module[id];
  const Op op = function.op(inst);
  if (op != Op::kTextureFormat && op != Op::kTextureLoad && op != Op::kTextureStore) return;
  const Value image = function.operand(inst, ir::kTexture);
  if (op == Op::kTextureFormat)
    return function.Replace(inst, passer.Get(id, {image, kFormat}, inst));
  const Value texel = op == Op::kTextureLoad ? inst : function.operand(inst, ir::kTexel);
  const TypeId component = module.types.ScalarOf(module.TypeOf(function, texel));
  if (component == module.types[module.TypeOf(function, image)].element) return;
  function.SetOperand(inst, ir::kTexture, passer.Get(id, {image, component.index()}, inst));
}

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
  ir::ValuePasser passer(module, [&](ir::FunctionId id, Need need, InstId) {
    return AddParameter(module, module[id], need);
  });
  for (const ir::FunctionId id : module.functions) {
    passer.Rewrite(id, [&](InstId inst) { RewriteUse(module, passer, id, inst); });
    passer.SortParameters(
        id, [&](Need need) { return std::pair(PositionOf(module[id], need.subject), need.kind); });
  }
  for (ir::EntryPoint& kernel : module.entry_points) {
    for (const auto& [need, parameter] : passer.PassedTo(kernel.function)) {
      const auto role = need.kind == kFormat ? ir::Role::kImageFormat : ir::Role::kImageAlias;
      AddHiddenArgument(kernel,
                        {parameter, role, PositionOf(module[kernel.function], need.subject)});
    }
  }
}

}  // namespace refract::passes
