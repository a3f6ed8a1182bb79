#include "backend/glsl/passes/combine_samplers.h"

#include <map>
#include <utility>

#include "backend/glsl/passes/choose_version.h"
#include "backend/glsl/passes/slot_table.h"
#include "base/concat.h"
#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/rewrite.h"
#include "passes/optimize/remove_dead_code.h"

namespace refract::glsl {
namespace {

constexpr ir::OpSet kAccesses = {Op::kTextureSample, Op::kTextureGather, Op::kTextureLoad,
                                 Op::kTextureStore};

class Combiner {
 public:
  Combiner(ir::Module& module, GlslVersion version)
      : module_(module),
        entry_(module.entry_points.front()),
        units_(entry_, Slot::Kind::kTextureUnit),
        is_es_(version != GlslVersion::k450) {}

  void operator()(Builder& b, InstId inst) {
    ir::Function& function = b.function();
    const Op op = function.op(inst);
    const GlobalId source = HandleOf(function, inst, ir::kTexture);
    const ir::Texture texture = b.TypeInfo(function.operand(inst, ir::kTexture)).texture;
    GlobalId chosen = kAccesses.Has(op) ? GlobalId() : first_.Get(source);
    if (texture.kind == ir::TextureClass::kStorage) {
      const bool is_one_word = ir::TexelFormats()[texture.format].name.starts_with("r32");
      if (!is_es_ || is_one_word || texture.access != ir::Access::kReadWrite) return;
      chosen = HalfOf(source, op == Op::kTextureStore ? ir::Access::kWrite : ir::Access::kRead);
    } else if (!chosen) {
      chosen = UnitOf(source, HandleOf(function, inst, ir::kSampler));
    }

    ValueList operands = function.operands(inst);
    operands[ir::kTexture] = b.Load(chosen);
    const bool is_color =
        b.TypeInfo(operands[ir::kTexture]).texture.kind != ir::TextureClass::kDepth;
    if (kAccesses.Has(op) && is_color && b.TypeOf(inst) == ir::kF32) {
      return function.Replace(inst, b.Extract(b.Emit(op, operands, function[inst].flags), 0));
    }
    function.Rewrite(inst, op, operands);
  }

 private:
  // Adds a global like `source`, but whose texture has that shape.
  GlobalId Copy(GlobalId source, ir::Texture texture, std::string_view suffix) {
    ir::Global copy = module_[source];
    const TypeId component = module_.types[module_.types.Pointee(copy.type)].element;
    copy.type = module_.types.WithPointee(copy.type, module_.types.TextureOf(component, texture));
    copy.name =
        module_.names.Intern(Concat(module_.names[copy.name], suffix.empty() ? "" : "_", suffix));
    return module_.AddGlobal(copy);
  }

  ir::Type PointeeOf(GlobalId id) const {
    return module_.types[module_.types.Pointee(module_[id].type)];
  }

  GlobalId HalfOf(GlobalId image, ir::Access access) {
    GlobalId& half = halves_[{image, access}];
    if (half) return half;
    ir::Texture texture = PointeeOf(image).texture;
    texture.access = access;
    half = Copy(image, texture, access == ir::Access::kRead ? "read" : "written");
    module_[half].aliased = true;
    return half;
  }

  GlobalId UnitOf(GlobalId source, GlobalId sampler) {
    GlobalId& combined = combined_[{source, sampler}];
    if (combined) return combined;
    ir::Texture texture = PointeeOf(source).texture;
    const bool compares = sampler && PointeeOf(sampler).kind == ir::TypeKind::kComparisonSampler;
    if (texture.kind == ir::TextureClass::kDepth && !compares) {
      texture.kind = ir::TextureClass::kSampled;
    }
    // A sampler that the source had combined already adds nothing to the name.
    const bool is_named = sampler && !(module_[sampler].part && module_[sampler].part->combined);
    combined = Copy(source, texture, is_named ? module_.names[module_[sampler].name] : "");

    // The first unit is the one that AssignSlots gave the texture.
    if (first_.Get(source)) {
      module_[combined].binding = {0, units_.Take()};
    } else {
      first_[source] = combined;
    }
    GlslUniform unit = {
        .slot = {.kind = Slot::Kind::kTextureUnit, .index = module_[combined].binding->binding},
        .texture = FindArgument(entry_, source)};
    if (sampler) {
      unit.sampler = FindArgument(entry_, sampler);
      Slot& slot = entry_.arguments[unit.sampler.value()].slot;
      if (slot.kind == Slot::Kind::kNone) slot = unit.slot;
    }
    module_.interface.glsl.uniforms.push_back(std::move(unit));
    return combined;
  }

  ir::Module& module_;
  ir::EntryPoint& entry_;
  SlotTable units_;
  bool is_es_;
  std::map<std::pair<GlobalId, GlobalId>, GlobalId> combined_;  // By texture and sampler.
  std::map<std::pair<GlobalId, ir::Access>, GlobalId> halves_;
  IdMap<GlobalId, GlobalId> first_;  // Each texture's first unit.
};

}  // namespace

GlobalId HandleOf(const ir::Function& function, InstId inst, ir::TextureOperand which) {
  const Value handle = function.operand(inst, which);
  if (!handle) return {};
  REFRACT_CHECK(function.Is(handle, Op::kLoad));
  const GlobalId global = function.operand(handle.inst(), 0).global();
  REFRACT_CHECK(global);
  return global;
}

void CombineSamplers(ir::Module& module, const Options& options) {
  if (!ir::MayUse(module, ir::kTextureOps)) return;
  Combiner combiner(module, VersionOf(module, options));
  ir::ForEach(module, kAccesses, combiner);
  ir::ForEach(module, ir::kTextureOps - kAccesses, combiner);
  // This drops the globals that the new ones have replaced.
  passes::RemoveDeadCode(module);
  ir::Prune(module);
}

}  // namespace refract::glsl
