#include "backend/wgsl/signatures.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "backend/wgsl/passes/retype_accesses.h"
#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "ir/typing.h"

namespace refract::wgsl_writer {
namespace {

using ir::OutputRole;

std::string InterpolationOf(const ir::Varying& varying) {
  if (varying.interpolation == ir::Interpolation::kFlat) return "@interpolate(flat) ";
  const bool is_linear = varying.interpolation == ir::Interpolation::kLinear;
  if (!is_linear && varying.sampling == ir::Sampling::kCenter) return {};
  constexpr std::array kSamplings = {"", ", centroid", ", sample"};
  return Concat("@interpolate(", is_linear ? "linear" : "perspective",
                kSamplings[static_cast<size_t>(varying.sampling)], ") ");
}

class Connector {
 public:
  Connector(ir::Module& module, const ir::EntryPoint& entry, Signatures& signatures)
      : module_(module),
        entry_(entry),
        function_(module[entry.function]),
        builder_(module, function_),
        signatures_(signatures),
        signature_(signatures.entry_points[entry.function]) {}

  void TakeInputs(const ir::OpSet& ops_of_callees);
  void ReturnOutputs(std::span<const GlobalId> outputs);

 private:
  bool IsInput(Value value) const {
    return value.global() && module_.types[module_.TypeOf(value)].space == Space::kInput;
  }
  std::string AttributesOf(const ir::Varying& varying);
  std::string AttributesOf(Op built_in, Span span);
  bool Annotate(TypeId structure, const std::vector<std::string>& attributes);

  InstId AddParameter(TypeId type, Name name, std::string attributes);
  InstId ParameterFor(Op built_in, Name name, Span span);
  InstId ParameterFor(GlobalId input);
  bool TakeStruct(InstId construct, const IdMap<InstId, uint32_t>& uses, const ir::OpSet& shared);

  std::vector<InstId> StoresBefore(InstId exit, std::span<const GlobalId> outputs) const;
  Value StructBehind(std::span<const InstId> stores) const;
  TypeId ChooseResult(std::span<const GlobalId> outputs, TypeId candidate);
  void ReturnVariable(std::span<const GlobalId> outputs, std::span<const InstId> users,
                      std::span<const InstId> exits);

  ir::Module& module_;
  const ir::EntryPoint& entry_;
  ir::Function& function_;
  Builder builder_;
  Signatures& signatures_;
  Signature& signature_;
  std::map<GlobalId, InstId> inputs_;
  IdMap<GlobalId, uint32_t> input_uses_;
};

std::string Connector::AttributesOf(const ir::Varying& varying) {
  switch (varying.role) {
    case OutputRole::kLocation:
      if (!varying.blend_source)
        return Concat("@location(", varying.location, ") ", InterpolationOf(varying));
      signatures_.extensions.insert("dual_source_blending");
      return Concat("@location(", varying.location, ") @blend_src(", *varying.blend_source, ") ");
    case OutputRole::kPosition:
      return varying.invariant ? "@builtin(position) @invariant " : "@builtin(position) ";
    case OutputRole::kClipDistances:
      signatures_.extensions.insert("clip_distances");
      return "@builtin(clip_distances) ";
    case OutputRole::kSampleMask:
      return "@builtin(sample_mask) ";
    default:
      // A promise of less or greater only helps speed, and few implementations take one.
      REFRACT_CHECK(IsDepth(varying.role));
      return "@builtin(frag_depth) ";
  }
}

std::string Connector::AttributesOf(Op built_in, Span span) {
  const ir::OpInfo& info = ir::Info(built_in);
  if (info.wgsl.empty()) Refuse(span, Concat("WGSL has no built-in input '", info.name, "'"));
  if (built_in == Op::kPrimitiveIndex) signatures_.extensions.insert("primitive_index");
  if (ir::kSubgroupInputs.Has(built_in)) signatures_.extensions.insert("subgroups");
  return Concat("@builtin(", info.wgsl, ") ");
}

// Returns false if another signature has given the struct's members other attributes.
bool Connector::Annotate(TypeId structure, const std::vector<std::string>& attributes) {
  std::vector<std::string>& members = signatures_.members[structure];
  if (members.empty()) members = attributes;
  return members == attributes;
}

// Inputs.

InstId Connector::AddParameter(TypeId type, Name name, std::string attributes) {
  signature_.parameters.push_back(std::move(attributes));
  return function_.AddParameter(type, name);
}

InstId Connector::ParameterFor(Op built_in, Name name, Span span) {
  for (const auto& [op, parameter] : signature_.built_ins) {
    if (op == built_in) return parameter;
  }
  const InstId parameter = AddParameter(ResultType(module_, nullptr, built_in, {}),
                                        name ? name : module_.names.Intern(Info(built_in).wgsl),
                                        AttributesOf(built_in, span));
  return signature_.built_ins.emplace_back(built_in, parameter).second;
}

InstId Connector::ParameterFor(GlobalId input) {
  InstId& parameter = inputs_[input];
  const ir::Global& global = module_[input];
  if (!parameter) {
    parameter =
        AddParameter(module_.types.Pointee(global.type), global.name, AttributesOf(global.varying));
  }
  return parameter;
}

// Makes the struct a parameter, if its members are inputs that nothing else reads.
bool Connector::TakeStruct(InstId construct, const IdMap<InstId, uint32_t>& uses,
                           const ir::OpSet& shared) {
  const ValueList members = function_.operands(construct);
  std::vector<std::string> attributes;
  for (const Value member : members) {
    const InstId read = member.inst();
    if (!read || uses.Get(read) != 1) return false;
    const Op op = function_.op(read);
    if (ir::kInvocationOps.Has(op) && !shared.Has(op)) {
      attributes.push_back(AttributesOf(op, function_.span_of(read)));
      continue;
    }
    const Value pointer = op == Op::kLoad ? function_.operand(read, 0) : Value();
    if (!IsInput(pointer) || input_uses_.Get(pointer.global()) != 1) return false;
    attributes.push_back(AttributesOf(module_[pointer.global()].varying));
  }
  if (members.empty() || !Annotate(function_[construct].type, attributes)) return false;
  function_.Replace(construct, AddParameter(function_[construct].type, {}, {}));
  for (const Value member : members) function_.Remove(member.inst());
  return true;
}

void Connector::TakeInputs(const ir::OpSet& ops_of_callees) {
  ir::OpSet seen = ops_of_callees;
  ir::OpSet shared = ops_of_callees;
  std::vector<InstId> readers;
  for (const InstId inst : function_.AllInsts()) {
    const ir::Inst record = function_[inst];
    if (ir::kInvocationOps.Has(record.op)) {
      (seen.Has(record.op) ? shared : seen).Add(record.op);
    } else if (record.operand_count != 0 && IsInput(function_.operand(inst, 0))) {
      ++input_uses_[function_.operand(inst, 0).global()];
    } else if (record.op != Op::kConstruct || !module_.types[record.type].is_struct()) {
      continue;
    }
    readers.push_back(inst);
  }

  const IdMap<InstId, uint32_t> uses = CountUses(function_);
  for (const InstId inst : readers) {
    if (function_.op(inst) == Op::kConstruct) TakeStruct(inst, uses, shared);
  }
  for (const InstId inst : readers) {
    const Op op = function_.op(inst);
    if (ir::kInvocationOps.Has(op)) {
      function_.Replace(inst, ParameterFor(op, function_.name_of(inst), function_.span_of(inst)));
    } else if (op == Op::kLoad) {
      function_.Replace(inst, ParameterFor(function_.operand(inst, 0).global()));
    } else if (op == Op::kAccess) {
      const InstId vector = ParameterFor(function_.operand(inst, 0).global());
      function_.Rewrite(inst, Op::kExtract, {vector, function_.operand(inst, 1)});
      function_.SetType(inst, module_.types.Pointee(function_[inst].type));
    }
  }
  // What was a pointer to an input's lane is now that lane.
  ir::ForEach(module_, function_, {Op::kLoad}, [&](Builder& /*builder*/, InstId load) {
    const Value pointer = function_.operand(load, 0);
    if (function_.Is(pointer, Op::kExtract)) function_.Replace(load, pointer);
  });
  for (const ir::OpInfo& row : ir::rows::kInvocationRows) {
    if (ops_of_callees.Has(row.op) && row.op != Op::kWorkgroupSize)
      ParameterFor(row.op, {}, function_.span);
  }
}

// Outputs.

// Returns the position of the output that the instruction's first operand is, or else their count.
size_t OutputOf(const ir::Function& function, InstId inst, std::span<const GlobalId> outputs) {
  if (function[inst].operand_count == 0) return outputs.size();
  const GlobalId global = function.operand(inst, 0).global();
  const auto found = std::lower_bound(outputs.begin(), outputs.end(), global);
  return found != outputs.end() && *found == global ? found - outputs.begin() : outputs.size();
}

// Returns each output's store in the block that `exit` ends, or nothing if an output has none.
std::vector<InstId> Connector::StoresBefore(InstId exit, std::span<const GlobalId> outputs) const {
  std::vector<InstId> stores(outputs.size());
  for (const InstId inst : function_.Insts(function_.parent(exit))) {
    const size_t index = OutputOf(function_, inst, outputs);
    if (index < outputs.size() && function_.op(inst) == Op::kStore) stores[index] = inst;
  }
  if (std::ranges::count(stores, InstId()) != 0) stores.clear();
  return stores;
}

// Returns the struct whose members are stored, if they are all of one struct and in its order.
Value Connector::StructBehind(std::span<const InstId> stores) const {
  Value whole;
  for (uint32_t index = 0; index < stores.size(); ++index) {
    const Value part = function_.operand(stores[index], 1);
    if (!function_.Is(part, Op::kExtract)) return {};
    if (index == 0) whole = function_.operand(part.inst(), 0);
    if (function_.operand(part.inst(), 0) != whole ||
        module_.IntegerOf(function_.operand(part.inst(), 1)) != index) {
      return {};
    }
  }
  const ir::Type type = builder_.TypeInfo(whole);
  return type.is_struct() && type.count == stores.size() ? whole : Value();
}

TypeId Connector::ChooseResult(std::span<const GlobalId> outputs, TypeId candidate) {
  std::vector<std::string> attributes;
  std::vector<ir::Member> members;
  for (const GlobalId id : outputs) {
    attributes.push_back(AttributesOf(module_[id].varying));
    members.push_back({module_[id].name, module_.types.Pointee(module_[id].type)});
  }
  if (candidate && Annotate(candidate, attributes)) return candidate;
  if (outputs.size() == 1) {
    signature_.result = attributes[0];
    return members[0].type;
  }
  const Name name = module_.names.InternOwn(Concat(module_.names[entry_.name], "_output"));
  const TypeId made = module_.types.NaturalStruct(name, std::move(members));
  Annotate(made, attributes);
  return made;
}

// Gathers the outputs in a variable, for code that writes them anywhere.
void Connector::ReturnVariable(std::span<const GlobalId> outputs, std::span<const InstId> users,
                               std::span<const InstId> exits) {
  const TypeId type = function_.result_type = ChooseResult(outputs, {});
  builder_.SetSpan(function_.span);
  builder_.MoveToStart(ir::Function::body());
  const Value variable =
      builder_.Named(outputs.size() == 1 ? module_.names[module_[outputs[0]].name] : "output",
                     builder_.Var(type, module_.Zero(type)));
  for (const InstId user : users) {
    builder_.MoveBefore(user);
    const auto index = static_cast<uint32_t>(OutputOf(function_, user, outputs));
    function_.SetOperand(user, 0,
                         outputs.size() == 1 ? variable : builder_.AccessElement(variable, index));
  }
  RetypeAccesses(module_, function_);
  for (const InstId exit : exits) {
    builder_.MoveBefore(exit);
    function_.Rewrite(exit, Op::kReturn, {builder_.Load(variable)});
  }
}

void Connector::ReturnOutputs(std::span<const GlobalId> outputs) {
  if (outputs.empty()) return;
  builder_.MoveToEnd(ir::Function::body());
  if (ReachesEnd(function_, ir::Function::body())) builder_.Emit(Op::kReturn);
  std::vector<InstId> users;
  std::vector<InstId> exits;
  for (const InstId inst : function_.AllInsts()) {
    if (function_.op(inst) == Op::kReturn) exits.push_back(inst);
    if (OutputOf(function_, inst, outputs) < outputs.size()) users.push_back(inst);
  }
  if (users.size() != exits.size() * outputs.size()) return ReturnVariable(outputs, users, exits);

  std::vector<std::vector<InstId>> stores;
  TypeId candidate;
  for (const InstId exit : exits) {
    stores.push_back(StoresBefore(exit, outputs));
    if (stores.back().empty()) return ReturnVariable(outputs, users, exits);
    if (const Value whole = StructBehind(stores.back())) candidate = builder_.TypeOf(whole);
  }
  const TypeId type = function_.result_type = ChooseResult(outputs, candidate);
  for (size_t index = 0; index < exits.size(); ++index) {
    builder_.MoveBefore(exits[index]);
    Value result = StructBehind(stores[index]);
    ValueList parts;
    for (const InstId store : stores[index]) {
      parts.push_back(function_.operand(store, 1));
      function_.Remove(store);
    }
    if (!result || builder_.TypeOf(result) != type) result = builder_.Construct(type, parts);
    function_.Rewrite(exits[index], Op::kReturn, {result});
  }
}

}  // namespace

Signatures MakeSignatures(ir::Module& module) {
  IdMap<FunctionId, bool> is_entry_point;
  for (const ir::EntryPoint& entry : module.entry_points) is_entry_point[entry.function] = true;
  ir::OpSet unread_by_callees = ir::kInvocationOps;
  for (const FunctionId id : module.functions) {
    if (is_entry_point.Get(id)) continue;
    ir::ForEach(module, module[id], ir::kInvocationOps, [&](Builder& builder, InstId inst) {
      unread_by_callees = unread_by_callees - ir::OpSet{builder.function().op(inst)};
    });
  }

  Signatures signatures;
  std::vector<ir::CallGraph::Uses> uses = ir::CallGraph(module).OfEntryPoints();
  for (size_t index = 0; index < uses.size(); ++index) {
    Connector connector(module, module.entry_points[index], signatures);
    const ir::OpSet unused = ir::kInvocationOps - uses[index].ops;
    connector.TakeInputs(ir::kInvocationOps - unused - unread_by_callees);
    std::erase_if(uses[index].globals, [&](GlobalId id) {
      return module.types[module[id].type].space != Space::kOutput;
    });
    connector.ReturnOutputs(uses[index].globals);
  }
  std::erase_if(module.globals, [&](GlobalId id) {
    const Space space = module.types[module[id].type].space;
    return space == Space::kInput || space == Space::kOutput;
  });
  return signatures;
}

}  // namespace refract::wgsl_writer
