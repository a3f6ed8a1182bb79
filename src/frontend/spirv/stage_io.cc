#include "frontend/spirv/stage_io.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "ir/analysis.h"

namespace refract::spirv_reader {
namespace {

using ir::OutputRole;

constexpr uint32_t kMostClipDistances = 8;
constexpr uint64_t kMostLocations = 65'536;  // Far more than any device has.

// One of the IR's inputs or outputs, and the part of a stand-in that it belongs to.
struct Link {
  GlobalId varying;
  GlobalId stand_in;
  std::vector<uint32_t> path;
};

void Inherit(ir::Varying& varying, const Decorations& decorations) {
  if (decorations.no_perspective) varying.interpolation = ir::Interpolation::kLinear;
  if (decorations.flat) varying.interpolation = ir::Interpolation::kFlat;
  if (decorations.centroid) varying.sampling = ir::Sampling::kCentroid;
  if (decorations.sample) varying.sampling = ir::Sampling::kSample;
  if (decorations.blend_source.value_or(0) != 0) varying.blend_source = 1;
  varying.invariant = varying.invariant || decorations.invariant;
}

class Connector {
 public:
  Connector(Context& context, ir::EntryPoint& entry, const StageInterface& interface)
      : context_(context),
        module_(context.module),
        entry_(entry),
        interface_(interface),
        t_(context, context.module[entry.function], entry.stage) {}

  void Run();

 private:
  void Survey();
  void PairSamplers();
  void AddUnwrittenOutputs();
  bool ListsInputOfSample();
  void SettleSampleShading();
  void LinkBuiltIn(const Variable& variable);
  void LinkLocations(const Variable& variable, const Instruction& type, const Decorations& own,
                     ir::Varying varying, const std::string& name);
  void AddLink(const Variable& variable, TypeId type, ir::Varying varying, const std::string& name);
  void FinishBlending();
  void RemoveStandIns();
  Value PartOfStandIn(const Link& link);
  void CopyOutputs();

  Context& context_;
  ir::Module& module_;
  ir::EntryPoint& entry_;
  const StageInterface& interface_;
  Translator t_;

  // The globals in use. The value is false if only the entry point's own function uses it.
  std::map<GlobalId, bool> used_;
  bool reads_sample_index_ = false;
  std::vector<Link> inputs_, outputs_;
  // Whether it is an input, its role, its location, and whether it is the second source of a blend.
  std::set<std::tuple<bool, OutputRole, uint32_t, bool>> taken_;
  // The state of LinkLocations.
  std::optional<uint64_t> location_;
  std::vector<uint32_t> path_;
};

void Connector::Survey() {
  std::set<FunctionId> seen = {entry_.function};
  for (std::vector pending = {entry_.function}; !pending.empty();) {
    const FunctionId id = pending.back();
    pending.pop_back();
    const ir::Function& function = module_[id];
    context_.Spend(1 + (function.inst_count() / 16), t_.inst());
    reads_sample_index_ = reads_sample_index_ || function.MayUse({Op::kSampleIndex});
    for (const InstId inst : function.AllInsts()) {
      if (function[inst].operand_count == 0) continue;
      // Only a first operand is ever a global or a function.
      const Value operand = function.operand(inst, 0);
      if (operand.global()) used_[operand.global()] |= id != entry_.function;
      if (operand.function() && seen.insert(operand.function()).second) {
        pending.push_back(operand.function());
      }
    }
  }
  const auto is_pushed = [&](const auto& use) {
    return module_.types[module_[use.first].type].space == Space::kImmediate;
  };
  if (std::ranges::count_if(used_, is_pushed) > 1) {
    t_.inst().Reject("it uses more than one block of push constants");
  }
}

// HLSL reaches a combined image sampler through a texture and a sampler that have one binding.
void Connector::PairSamplers() {
  std::map<std::tuple<uint32_t, uint32_t, bool>, std::vector<GlobalId>> handles;
  for (const auto& use : used_) {
    const ir::Global& global = module_[use.first];
    const ir::Type type = module_.types[module_.types.Pointee(global.type)];
    const bool is_texture = type.kind == ir::TypeKind::kTexture;
    if (!type.is_handle() || (is_texture && !type.texture.has_levels())) continue;
    handles[{global.binding->group, global.binding->binding, is_texture}].push_back(use.first);
  }
  for (const auto& [key, globals] : handles) {
    const auto [set, binding, is_texture] = key;
    if (!handles.contains({set, binding, !is_texture})) continue;
    for (const GlobalId id : globals) {
      std::optional<DescriptorPart>& part = module_[id].part;
      (part ? *part : part.emplace()).combined = true;
    }
  }
}

// An output may have only an initializer, and the next stage may read one that has not even that.
void Connector::AddUnwrittenOutputs() {
  Variables& variables = context_.variables;
  for (const Word id : interface_.listed) {
    const Instruction& definition = context_.listing.Definition(id, spv::OpVariable, t_.inst());
    if (definition[0] != spv::StorageClassOutput) continue;
    const Variable& variable = variables.Of(definition);
    if (!variables.IsBuiltInBlock(variable)) {
      const bool is_passed_on = entry_.stage == Stage::kVertex && !variable.decorations.built_in;
      if (is_passed_on || variable.initializer) used_.emplace(variable.globals[0], true);
      continue;
    }
    context_.Spend(variable.type->size(), definition);
    for (uint32_t index = 0; variable.initializer && index < variable.type->size(); ++index) {
      if (module_.IsZero(module_.Element(variable.initializer, index))) continue;
      used_.emplace(variables.MemberOf(variable, index).globals[0], true);
    }
  }
}

bool Connector::ListsInputOfSample() {
  return std::ranges::any_of(interface_.listed, [&](Word id) {
    const Instruction& definition = context_.listing.Definition(id, spv::OpVariable, t_.inst());
    if (definition[0] != spv::StorageClassInput) return false;
    const Decorations& own = context_.annotations.Of(id);
    if (own.sample || own.built_in == spv::BuiltInSampleId ||
        own.built_in == spv::BuiltInSamplePosition) {
      return true;
    }
    const Instruction& pointer =
        context_.listing.Definition(definition.type, spv::OpTypePointer, definition);
    const Instruction& type = context_.types.Find(pointer[1], pointer);
    context_.Spend(type.size(), definition);
    for (uint32_t index = 0; type.op == spv::OpTypeStruct && index < type.size(); ++index) {
      if (context_.annotations.OfMember(type.result, index).sample) return true;
    }
    return false;
  });
}

// To list such an input is enough to make the stage run for each sample. A shader may do just that,
// as with `gl_SampleID;`, and then we read the sample's index so that the output asks for it too.
void Connector::SettleSampleShading() {
  entry_.sample_positions =
      reads_sample_index_ || std::ranges::any_of(inputs_, [&](const Link& link) {
        return module_[link.varying].varying.sampling == ir::Sampling::kSample;
      });
  if (entry_.sample_positions || entry_.stage != Stage::kFragment || !ListsInputOfSample()) return;
  entry_.sample_positions = true;
  t_.MoveToStart(ir::Function::body());
  t_.Emit(Op::kSampleIndex);
}

void Connector::AddLink(const Variable& variable, TypeId type, ir::Varying varying,
                        const std::string& name) {
  const bool is_input = variable.is_input();
  context_.Spend(name.size() + path_.size(), t_.inst());
  if (!taken_.emplace(is_input, varying.role, varying.location, varying.blend_source.has_value())
           .second) {
    variable.definition->Reject("another variable has the same location or built-in");
  }
  const GlobalId global = module_.AddGlobal(
      {.name = context_.NameFor(name),
       .span = variable.definition->span,
       .type = is_input ? module_.types.Pointer(Space::kInput, type, ir::Access::kRead)
                        : module_.types.Pointer(Space::kOutput, type),
       .varying = varying});
  (is_input ? inputs_ : outputs_).push_back({global, variable.globals[0], path_});
}

void Connector::LinkBuiltIn(const Variable& variable) {
  const Word built_in = variable.decorations.built_in.value();
  const ir::Type declared = module_.types[context_.types.ValueType(*variable.type)];
  const bool is_vertex = entry_.stage == Stage::kVertex;
  ir::Varying varying = {.invariant = variable.decorations.invariant};
  TypeId type = ir::kF32;
  if (is_vertex && built_in == spv::BuiltInPosition) {
    varying.role = OutputRole::kPosition;
    type = module_.types.Vector(ir::kF32, 4);
  } else if (is_vertex && built_in == spv::BuiltInPointSize) {
    varying.role = OutputRole::kPointSize;
  } else if (is_vertex && built_in == spv::BuiltInClipDistance) {
    varying.role = OutputRole::kClipDistances;
    type = module_.types.Array(ir::kF32, std::clamp(declared.count, 1U, kMostClipDistances));
  } else if (!is_vertex && built_in == spv::BuiltInFragDepth) {
    if (entry_.early_tests) return;  // The write has no effect.
    varying.role = interface_.depth_role;
  } else if (!is_vertex && built_in == spv::BuiltInSampleMask) {
    varying.role = OutputRole::kSampleMask;
    type = ir::kU32;
    path_ = {0};
  } else {
    variable.definition->Unsupported("the built-in output ", Spell(Kind::kBuiltIn, built_in));
  }
  AddLink(variable, type, varying, variable.decorations.name);
  path_.clear();
}

// Gives each scalar or vector in the type the next location. `own` are the decorations of the
// variable or the member that has the type.
void Connector::LinkLocations(const Variable& variable, const Instruction& type,
                              const Decorations& own, ir::Varying varying,
                              const std::string& name) {
  const Instruction& definition = *variable.definition;
  if (own.component.value_or(0) != 0) definition.Unsupported("the decoration Component");
  if (own.location) location_ = *own.location;
  Inherit(varying, own);
  const TypeId id = context_.types.ValueType(type);
  const ir::Type info = module_.types[id];
  context_.Spend(1 + name.size(), definition);
  if (!info.is_scalar() && !info.is_vector()) {
    const bool is_struct = info.is_struct();
    for (uint32_t index = 0; index < (is_struct ? type.size() : info.count); ++index) {
      const Decorations none;
      path_.push_back(index);
      LinkLocations(variable, context_.types.PartOf(type, index),
                    is_struct ? context_.annotations.OfMember(type.result, index) : none, varying,
                    is_struct
                        ? Concat(name, '_', module_.names[context_.types.MemberName(type, index)])
                        : Concat(name, '_', index));
      path_.pop_back();
    }
    return;
  }

  if (info.of_bools()) definition.Reject("a bool cannot pass between stages");
  if (info.bits != 32 && module_.types.ScalarOf(id) != ir::kF16) {
    definition.Unsupported("an input or an output of ", info.bits,
                           info.of_floats() ? "-bit floats" : "-bit integers");
  }
  if (!location_ || *location_ >= kMostLocations) definition.Reject("it has no usable Location");
  varying.location = static_cast<uint32_t>((*location_)++);
  if (info.of_integers()) varying.interpolation = ir::Interpolation::kFlat;
  if (variable.is_input() != (entry_.stage == Stage::kFragment)) {
    varying.interpolation = ir::Interpolation::kPerspective;
    varying.sampling = ir::Sampling::kCenter;
  }
  if (variable.is_input() || entry_.stage != Stage::kFragment) varying.blend_source.reset();
  if (variable.is_input()) varying.invariant = false;
  AddLink(variable, id, varying, name);
}

// With two sources, the IR names the first one too.
void Connector::FinishBlending() {
  const auto is_second = [&](const Link& link) {
    return module_[link.varying].varying.blend_source == 1;
  };
  if (std::ranges::none_of(outputs_, is_second)) return;
  for (const Link& link : outputs_) {
    ir::Varying& varying = module_[link.varying].varying;
    if (varying.role == OutputRole::kLocation && !varying.blend_source) varying.blend_source = 0;
  }
}

// Lets the entry point's function use an input or an output directly, if nothing else uses it.
void Connector::RemoveStandIns() {
  std::map<GlobalId, GlobalId> direct;
  const auto make_direct = [&](const Link& link) {
    const Variable& variable = *context_.variables.BehindStandIn(link.stand_in);
    const TypeId type = module_.types.Pointee(module_[link.varying].type);
    // Later passes expect to see the other outputs stored whole.
    const OutputRole role = module_[link.varying].varying.role;
    const bool is_simple = (role == OutputRole::kLocation || role == OutputRole::kPosition) &&
                           module_.types[type].bits == 32 && !variable.initializer &&
                           module_.types.Pointee(module_[link.stand_in].type) == type;
    if (!is_simple || used_[link.stand_in]) return false;
    direct[link.stand_in] = link.varying;
    return true;
  };
  std::erase_if(inputs_, make_direct);
  std::erase_if(outputs_, make_direct);

  ir::Function& function = t_.function();
  for (const InstId inst : function.AllInsts()) {
    if (function[inst].operand_count == 0) continue;
    const auto found = direct.find(function.operand(inst, 0).global());
    if (found == direct.end()) continue;
    function.SetOperand(inst, 0, found->second);
    if (function.op(inst) != Op::kAccess) continue;
    const TypeId lane = module_.types.Pointee(function[inst].type);
    function.SetType(inst, module_.types.WithPointee(module_[found->second].type, lane));
  }
}

Value Connector::PartOfStandIn(const Link& link) {
  Value pointer = link.stand_in;
  for (const uint32_t index : link.path) pointer = t_.Access(pointer, t_.U32(index));
  return pointer;
}

void Connector::CopyOutputs() {
  for (const Link& link : outputs_) {
    const Value value = t_.Apply(Op::kLoad, {PartOfStandIn(link)});
    t_.Store(link.varying, t_.As(t_.TypeInfo(link.varying).element, value));
  }
}

void Connector::Run() {
  t_.Begin(*interface_.definition);
  Survey();
  PairSamplers();
  AddUnwrittenOutputs();
  for (const auto& use : used_) {
    const Variable* variable = context_.variables.BehindStandIn(use.first);
    if (variable == nullptr) continue;
    if (entry_.stage == Stage::kCompute)
      t_.inst().Reject("a compute stage has only built-in inputs");
    location_.reset();
    if (variable->decorations.built_in) {
      LinkBuiltIn(*variable);
    } else {
      LinkLocations(*variable, *variable->type, variable->decorations, {},
                    variable->decorations.name);
    }
  }
  FinishBlending();
  SettleSampleShading();
  RemoveStandIns();

  ir::Function& function = t_.function();
  for (const InstId inst : function.AllInsts()) {
    if (function.op(inst) != Op::kReturn) continue;
    t_.MoveBefore(inst);
    CopyOutputs();
  }
  t_.MoveToEnd(ir::Function::body());
  if (ir::ReachesEnd(function, ir::Function::body())) CopyOutputs();

  t_.MoveToStart(ir::Function::body());
  for (const Link& link : inputs_) {
    const Value value = t_.Load(link.varying);
    t_.Store(PartOfStandIn(link), value);
  }
  // Metal needs a position from any vertex stage that has outputs.
  if (entry_.stage == Stage::kVertex &&
      !taken_.contains({false, OutputRole::kPosition, 0, false})) {
    const TypeId type = module_.types.Vector(ir::kF32, 4);
    t_.Store(module_.AddGlobal({.name = context_.NameFor("position"),
                                .type = module_.types.Pointer(Space::kOutput, type),
                                .varying = {.role = OutputRole::kPosition}}),
             module_.Zero(type));
  }
}

}  // namespace

void ConnectStage(Context& context, ir::EntryPoint& entry, const StageInterface& interface) {
  Connector(context, entry, interface).Run();
}

}  // namespace refract::spirv_reader
