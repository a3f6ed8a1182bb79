#include "passes/shader/split_external_textures.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "base/concat.h"
#include "ir/op_table.h"
#include "ir/rewrite.h"
#include "ir/value_passer.h"
#include "passes/shader/plane_reader.h"

namespace refract::passes {
namespace {

class Splitter {
 public:
  explicit Splitter(ir::Module& module)
      : module_(module),
        reader_(module),
        passer_(module, std::bind_front(&Splitter::Provide, this)) {}

  void Run(std::span<const ExternalTexture> textures) {
    for (const ir::GlobalId id : std::vector(module_.globals)) {
      if (IsExternal(module_.types.Pointee(module_[id].type))) AddVariables(id, textures);
    }
    for (const ir::FunctionId id : std::vector(module_.functions)) Rewrite(id);
  }

 private:
  // The kinds of values that go with a first plane.
  enum Companion : uint32_t { kSecondPlane, kParameters };

  bool IsExternal(TypeId type) const {
    return module_.types[type].texture.kind == ir::TextureClass::kExternal;
  }

  void AddVariables(ir::GlobalId id, std::span<const ExternalTexture> textures) {
    const ir::Global& first = module_[id];
    const auto listed = std::find_if(
        textures.rbegin(), textures.rend(),
        [&](const ExternalTexture& texture) { return texture.texture == first.binding; });
    if (listed == textures.rend()) {
      Refuse(DiagnosticCode::kInvalidBinding, first.span,
             "other external textures are given planes, so '", module_.names[first.name],
             "' needs them too");
    }
    // A name with a dot cannot clash with a name in the source.
    const auto add = [&](std::string_view suffix, TypeId type, Binding binding) {
      return module_.AddGlobal(
          {.name = module_.names.InternOwn(Concat(module_.names[first.name], '.', suffix)),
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

  Value Provide(ir::FunctionId id, ir::ValuePasser::Need need, InstId /*user*/) {
    const bool is_plane = need.kind == kSecondPlane;
    if (const Planes loaded = loaded_.Get(need.subject.inst()); loaded.first) {
      return is_plane ? loaded.second : loaded.parameters;
    }
    return module_[id].AddParameter(
        is_plane ? reader_.second_plane_type() : reader_.parameters_type(),
        module_.names.InternOwn(is_plane ? "second_plane" : "parameters"));
  }

  Planes PlanesOf(ir::FunctionId id, Value first) {
    return {first, passer_.Get(id, {first, kSecondPlane}, {}),
            passer_.Get(id, {first, kParameters}, {})};
  }

  void Rewrite(ir::FunctionId id) {
    ir::Function& function = module_[id];
    loaded_.Clear();
    // A function takes all three values, whichever of them it uses.
    for (const InstId parameter : std::vector(function.parameters)) {
      if (IsExternal(function[parameter].type)) PlanesOf(id, parameter);
    }
    Builder builder(module_, function);
    passer_.Rewrite(id, [&](InstId inst) {
      if (function[inst].operand_count == 0) return;
      builder.MoveBefore(inst);
      const Value operand = function.operand(inst, 0);
      if (const Planes variables = variables_.Get(operand.global()); variables.first) {
        // All three count as used even if the shader only mentions the texture.
        const Value second = builder.Emit(function.op(inst), {variables.second});
        loaded_[inst] = {inst, second, builder.Emit(Op::kLet, {variables.parameters})};
      } else if (ir::kTextureOps.Has(function.op(inst)) && IsExternal(builder.TypeOf(operand))) {
        RewriteUse(builder, inst, PlanesOf(id, operand));
      }
    });
  }

  void RewriteUse(Builder& builder, InstId inst, const Planes& planes) {
    ir::Function& function = builder.function();
    const auto operand = [&](ir::TextureOperand index) { return function.operand(inst, index); };
    switch (function.op(inst)) {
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
  ir::ValuePasser passer_;
  IdMap<ir::GlobalId, Planes> variables_;  // Pointers to the planes.
  IdMap<InstId, Planes> loaded_;  // For each load of a first plane in the function being rewritten.
};

}  // namespace

void SplitExternalTextures(ir::Module& module, const Options& options) {
  if (options.external_textures.empty()) return;
  Splitter(module).Run(options.external_textures);
  ir::Prune(module);
}

}  // namespace refract::passes
