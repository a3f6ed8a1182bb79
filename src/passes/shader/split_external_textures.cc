#include "passes/shader/split_external_textures.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "ir/rewrite.h"
#include "passes/shader/plane_reader.h"

namespace refract::passes {
namespace {

using ir::Builder;
using ir::InstId;
using ir::Op;
using ir::TypeId;
using ir::Value;

class Splitter {
 public:
  explicit Splitter(ir::Module& module) : module_(module), reader_(module) {}

  void Run(std::span<const ExternalTexture> textures) {
    for (const ir::GlobalId id : std::vector(module_.globals)) {
      if (IsExternal(module_.types.Pointee(module_[id].type))) AddVariables(id, textures);
    }
    for (const ir::FunctionId id : std::vector(module_.functions)) Rewrite(module_[id]);
  }

 private:
  bool IsExternal(TypeId type) const {
    return module_.types[type].texture.kind == ir::TextureClass::kExternal;
  }

  void AddVariables(ir::GlobalId id, std::span<const ExternalTexture> textures) {
    const ir::Global& first = module_[id];
    const auto listed = std::find_if(
        textures.rbegin(), textures.rend(),
        [&](const ExternalTexture& texture) { return texture.texture == first.binding; });
    if (listed == textures.rend()) {
      Refuse(first.span, Concat("other external textures are given planes, so '",
                                module_.names[first.name], "' needs them too"));
    }
    // A name with a dot cannot clash with a name in the source.
    const auto add = [&](std::string_view suffix, TypeId type, Binding binding) {
      return module_.AddGlobal(
          {.name = module_.names.Intern(Concat(module_.names[first.name], '.', suffix)),
           .span = first.span,
           .type = type,
           .binding = binding});
    };
    variables_[id] = {
        id,
        add("second_plane", module_.types.WithPointee(first.type, reader_.second_plane_type()),
            listed->second_plane),
        add("parameters", reader_.parameters_type(), listed->parameters)};
  }

  void Rewrite(ir::Function& function) {
    planes_.Clear();
    for (const InstId parameter : std::vector(function.parameters)) {
      if (IsExternal(function[parameter].type)) {
        planes_[parameter] = reader_.AddParametersFor(function, parameter);
      }
    }
    Builder builder(module_, function);
    for (const InstId inst : function.AllInsts()) {
      if (function[inst].operand_count == 0) continue;
      builder.MoveBefore(inst);
      const Value operand = function.operand(inst, 0);
      if (function.op(inst) == Op::kCall) {
        PassPlanes(function, inst);
      } else if (const Planes variables = variables_.Get(operand.global()); variables.first) {
        // All three count as used even if the shader only mentions the texture.
        const Value second = builder.Emit(function.op(inst), {variables.second});
        planes_[inst] = {inst, second, builder.Emit(Op::kLet, {variables.parameters})};
      } else if (const Planes planes = planes_.Get(operand.inst()); planes.first) {
        RewriteUse(builder, inst, planes);
      }
    }
  }

  void PassPlanes(ir::Function& function, InstId call) const {
    ir::ValueList operands = function.operands(call);
    for (const Value argument : function.operands(call)) {
      const Planes planes = planes_.Get(argument.inst());
      if (planes.first) operands.insert(operands.end(), {planes.second, planes.parameters});
    }
    if (operands.size() != function[call].operand_count)
      function.Rewrite(call, Op::kCall, operands);
  }

  void RewriteUse(Builder& builder, InstId inst, const Planes& planes) {
    ir::Function& function = builder.function();
    const auto operand = [&](ir::TextureOperand index) { return function.operand(inst, index); };
    switch (function.op(inst)) {
      case Op::kLet:
        planes_[inst] = {inst, planes.second, planes.parameters};
        return;
      case Op::kTextureSize:
        return function.Replace(inst, PlaneReader::Size(builder, planes));
      case Op::kTextureLoad:
        return function.Replace(inst, reader_.Load(builder, planes, operand(ir::kCoordinates)));
      default:
        REFRACT_CHECK(function.op(inst) == Op::kTextureSample);
        return function.Replace(inst, reader_.Sample(builder, planes, operand(ir::kSampler),
                                                     operand(ir::kCoordinates)));
    }
  }

  ir::Module& module_;
  PlaneReader reader_;
  IdMap<ir::GlobalId, Planes> variables_;  // Pointers to the planes.
  IdMap<InstId, Planes> planes_;           // In the function being rewritten.
};

}  // namespace

void SplitExternalTextures(ir::Module& module, std::span<const ExternalTexture> textures) {
  if (textures.empty()) return;
  Splitter(module).Run(textures);
  ir::Prune(module);
}

}  // namespace refract::passes
