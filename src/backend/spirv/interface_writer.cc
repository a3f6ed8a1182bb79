#include "backend/spirv/interface_writer.h"

#include <algorithm>
#include <utility>

#include "backend/common/bindings.h"
#include "backend/spirv/limits.h"
#include "backend/spirv/specialization.h"
#include "ir/analysis.h"
#include "ir/op_table.h"
#include "passes/legalize/flatten_workgroups.h"

namespace refract::spirv {
namespace {

using ir::OutputRole;

// The integer built-ins that a fragment stage can read.
constexpr ir::OpSet kFlatBuiltIns = {Op::kSubgroupSize, Op::kSubgroupLane,   Op::kSampleIndex,
                                     Op::kSampleMask,   Op::kPrimitiveIndex, Op::kViewIndex};

spv::ExecutionModel ModelOf(Stage stage) {
  if (stage == Stage::kCompute) return spv::ExecutionModelGLCompute;
  return stage == Stage::kVertex ? spv::ExecutionModelVertex : spv::ExecutionModelFragment;
}

spv::BuiltIn BuiltInOf(OutputRole role) {
  switch (role) {
    case OutputRole::kPosition:
      return spv::BuiltInPosition;
    case OutputRole::kClipDistances:
      return spv::BuiltInClipDistance;
    case OutputRole::kDepth:
    case OutputRole::kDepthLess:
    case OutputRole::kDepthGreater:
      return spv::BuiltInFragDepth;
    case OutputRole::kSampleMask:
      return spv::BuiltInSampleMask;
    case OutputRole::kPointSize:
      return spv::BuiltInPointSize;
    case OutputRole::kLocation:
      break;
  }
  InternalError("a location is no built-in");
}

class InterfaceWriter {
 public:
  InterfaceWriter(ir::Module& module, Binary& binary, Declarations& declarations)
      : module_(module), binary_(binary), declarations_(declarations) {}

  void DecorateResource(ir::GlobalId id, ir::Flags shared_memory) {
    const ir::Global& global = module_[id];
    const Word variable = declarations_.FindGlobal(id);
    if (variable == 0 || !global.binding) return;
    binary_.Decorate(variable, spv::DecorationDescriptorSet, {global.binding->group});
    binary_.Decorate(variable, spv::DecorationBinding, {global.binding->binding});
    if (global.part && global.part->input_attachment) {
      binary_.Decorate(variable, spv::DecorationInputAttachmentIndex,
                       {*global.part->input_attachment});
    }
    if (global.aliased) binary_.Decorate(variable, spv::DecorationAliased);

    const ir::Type pointer = module_.types[global.type];
    const ir::Texture texture = module_.types[ContentsOf(module_, id)].texture;
    if (pointer.space == ir::Space::kStorage) {
      DecorateAccess(variable, global, pointer.access,
                     Has(shared_memory, ir::Flags::kStorageMemory));
    } else if (texture.kind == ir::TextureClass::kStorage) {
      DecorateAccess(variable, global, texture.access,
                     Has(shared_memory, ir::Flags::kTextureMemory));
    }
  }

  void DecorateDeviceMemory(ir::Flags shared_memory) {
    if (!Has(shared_memory, ir::Flags::kStorageMemory)) return;
    for (const Word block : declarations_.device_blocks()) {
      binary_.decorations.Add(spv::OpMemberDecorate, {block, 0, spv::DecorationCoherent});
    }
  }

  void DecorateBuiltIns() {
    if (std::ranges::count(module_.entry_points, Stage::kFragment, &ir::EntryPoint::stage) == 0) {
      return;
    }
    for (const auto [op, variable, is_vertex_copy] : declarations_.built_ins()) {
      if (kFlatBuiltIns.Has(op) && !is_vertex_copy) binary_.Decorate(variable, spv::DecorationFlat);
    }
  }

  void WriteEntryPoint(const ir::EntryPoint& entry_point, const ir::CallGraph::Uses& uses) {
    function_ = declarations_.Function(entry_point.function);
    declarations_.SetSpan(module_[entry_point.function].span);
    WordList variables;
    for (const auto [op, variable, is_vertex_copy] : declarations_.built_ins()) {
      const bool needs_copy =
          entry_point.stage == Stage::kVertex && Declarations::kOfBothStages.Has(op);
      if (uses.ops.Has(op) && is_vertex_copy == needs_copy) variables.push_back(variable);
    }
    for (const ir::GlobalId id : uses.globals) {
      const Word variable = declarations_.FindGlobal(id);
      if (variable == 0) continue;
      const ir::Space space = module_.types[module_[id].type].space;
      const bool is_varying = space == ir::Space::kInput || space == ir::Space::kOutput;
      if (is_varying) DecorateVarying(variable, module_[id], entry_point.stage);
      if (is_varying || binary_.IsAtLeast(4)) variables.push_back(variable);
    }
    binary_.entry_points.AddWithString(spv::OpEntryPoint, {ModelOf(entry_point.stage), function_},
                                       module_.names[entry_point.name], variables);

    if (entry_point.stage == Stage::kFragment) AddMode(spv::ExecutionModeOriginUpperLeft);
    if (entry_point.early_tests) AddMode(spv::ExecutionModeEarlyFragmentTests);
    if (entry_point.stage == Stage::kCompute) WriteWorkgroupSize(entry_point);
    if (uses.ops.Overlaps(ir::kSubgroupOps | ir::kSubgroupMatrixOps)) AskForReconvergence();
    if (!binary_.IsAtLeast(4)) return;
    if (entry_point.strict_floats) {
      AskForEachFloat(Feature::kFloatControls, spv::CapabilitySignedZeroInfNanPreserve,
                      spv::ExecutionModeSignedZeroInfNanPreserve);
    }
    if (entry_point.is_kernel) {
      AskForEachFloat(Feature::kRoundToNearest, spv::CapabilityRoundingModeRTE,
                      spv::ExecutionModeRoundingModeRTE);
      PreserveSubnormalDoubles();
    }
  }

 private:
  void AddMode(spv::ExecutionMode mode, Words literals = {}) {
    binary_.execution_modes.Add(spv::OpExecutionMode, {function_, mode}, literals);
  }

  // Coherent memory bypasses caches, so we ask for it only if the source does, or if the code
  // shares data through that memory.
  void DecorateAccess(Word variable, const ir::Global& global, ir::Access access, bool is_shared) {
    if (access == ir::Access::kRead) binary_.Decorate(variable, spv::DecorationNonWritable);
    if (access == ir::Access::kWrite) binary_.Decorate(variable, spv::DecorationNonReadable);
    if (global.coherent || (access != ir::Access::kRead && is_shared))
      binary_.Decorate(variable, spv::DecorationCoherent);
  }

  void DecorateVarying(Word variable, const ir::Global& global, Stage stage) {
    const ir::Varying& varying = global.varying;
    if (varying.invariant) binary_.Decorate(variable, spv::DecorationInvariant);
    if (varying.role != OutputRole::kLocation) {
      DecorateBuiltInOutput(variable, varying.role);
      return;
    }
    if (varying.location > kMaxLocation) {
      Refuse(DiagnosticCode::kLimit, global.span, "Vulkan allows a location of at most ",
             kMaxLocation);
    }
    binary_.Decorate(variable, spv::DecorationLocation, {varying.location});
    if (varying.blend_source)
      binary_.Decorate(variable, spv::DecorationIndex, {*varying.blend_source});
    const bool is_input = module_.types[global.type].space == ir::Space::kInput;
    if (is_input == (stage == Stage::kFragment)) DecorateInterpolation(variable, varying);
  }

  void DecorateBuiltInOutput(Word variable, OutputRole role) {
    const spv::BuiltIn built_in = BuiltInOf(role);
    binary_.Decorate(variable, spv::DecorationBuiltIn, {built_in});
    if (built_in == spv::BuiltInClipDistance) binary_.Require(spv::CapabilityClipDistance);
    if (built_in == spv::BuiltInFragDepth) AddMode(spv::ExecutionModeDepthReplacing);
    if (role == OutputRole::kDepthLess) AddMode(spv::ExecutionModeDepthLess);
    if (role == OutputRole::kDepthGreater) AddMode(spv::ExecutionModeDepthGreater);
  }

  void DecorateInterpolation(Word variable, const ir::Varying& varying) {
    if (varying.interpolation == ir::Interpolation::kFlat) {
      binary_.Decorate(variable, spv::DecorationFlat);
    } else if (varying.interpolation == ir::Interpolation::kLinear) {
      binary_.Decorate(variable, spv::DecorationNoPerspective);
    }
    if (varying.sampling == ir::Sampling::kCentroid) {
      binary_.Decorate(variable, spv::DecorationCentroid);
    } else if (varying.sampling == ir::Sampling::kSample) {
      binary_.Require(spv::CapabilitySampleRateShading);
      binary_.Decorate(variable, spv::DecorationSample);
    }
  }

  std::array<ir::Value, 3> DeclaredSize(const ir::EntryPoint& entry_point) {
    if (!passes::HasFlatWorkgroups(module_)) return entry_point.workgroup_size;
    const auto multiply = [&](ir::Value a, ir::Value b) {
      if (module_.IsSymbolic(a) || module_.IsSymbolic(b))
        return module_.Expression(Op::kMul, ir::kU32, {a, b}, {});
      return module_.Integer(ir::kU32, *module_.IntegerOf(a) * *module_.IntegerOf(b));
    };
    const auto [x, y, z] = entry_point.workgroup_size;
    return {multiply(multiply(x, y), z), module_.U32(1), module_.U32(1)};
  }

  void WriteWorkgroupSize(const ir::EntryPoint& entry_point) {
    const std::array size = DeclaredSize(entry_point);
    if (!HasSpecializedSize(module_, entry_point)) {
      WordList literals;
      for (const ir::Value value : size) literals.push_back(*module_.IntegerOf(value));
      AddMode(spv::ExecutionModeLocalSize, literals);
      return;
    }
    if (needs_size_ids_) {
      WordList sides;
      for (const ir::Value side : size) sides.push_back(declarations_.Constant(side));
      binary_.execution_modes.Add(spv::OpExecutionModeId,
                                  {function_, spv::ExecutionModeLocalSizeId}, sides);
      return;
    }
    // A constant with this decoration sets the size of every entry point in the module.
    if (std::exchange(has_size_constant_, true)) return;
    const ir::Value vector = module_.Composite(module_.types.Vector(ir::kU32, 3), size);
    binary_.Decorate(declarations_.Constant(vector), spv::DecorationBuiltIn,
                     {spv::BuiltInWorkgroupSize});
  }

  // Vulkan alone promises to bring invocations together after a branch only if the whole workgroup
  // reached that branch. Both languages expect it whenever the whole subgroup did.
  void AskForReconvergence() {
    if (!declarations_.IsAvailable(Feature::kReconvergence)) return;
    declarations_.Require(Feature::kReconvergence, spv::CapabilityGroupNonUniform, "subgroups");
    binary_.RequireExtension("SPV_KHR_subgroup_uniform_control_flow");
    AddMode(spv::ExecutionModeSubgroupUniformControlFlowKHR);
  }

  // Asks for the mode for each float type in use. A device without the feature gets the code
  // without the mode; most behave that way anyway.
  void AskForEachFloat(Feature feature, spv::Capability capability, spv::ExecutionMode mode) {
    if (!declarations_.IsAvailable(feature)) return;
    for (const ir::TypeId type : {ir::kF16, ir::kF32, ir::kF64}) {
      if (!declarations_.HasType(type)) continue;
      declarations_.Require(feature, capability, "strict floats");
      AddMode(mode, {module_.types[type].bits});
    }
  }

  // OpenCL lets a device flush subnormal halves and floats. We still ask to keep halves, because
  // AMD's GPUs have one switch for halves and doubles, and Vulkan then requires the same mode for
  // both.
  void PreserveSubnormalDoubles() {
    if (!declarations_.IsAvailable(Feature::kSubnormals) || !declarations_.HasType(ir::kF64))
      return;
    declarations_.Require(Feature::kSubnormals, spv::CapabilityDenormPreserve, "subnormals");
    AddMode(spv::ExecutionModeDenormPreserve, {16});
    AddMode(spv::ExecutionModeDenormPreserve, {64});
  }

  ir::Module& module_;
  Binary& binary_;
  Declarations& declarations_;
  bool needs_size_ids_ = NeedsSizeIds(module_);
  bool has_size_constant_ = false;
  Word function_ = 0;  // The id of the current entry point's function.
};

}  // namespace

void WriteInterface(ir::Module& module, ir::Flags shared_memory, Binary& binary,
                    Declarations& declarations) {
  InterfaceWriter writer(module, binary, declarations);
  for (const ir::GlobalId id : module.globals) writer.DecorateResource(id, shared_memory);
  writer.DecorateDeviceMemory(shared_memory);
  writer.DecorateBuiltIns();
  const std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t i = 0; i < uses.size(); ++i) writer.WriteEntryPoint(module.entry_points[i], uses[i]);
}

}  // namespace refract::spirv
