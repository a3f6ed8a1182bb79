#include "frontend/spirv/function_reader.h"

#include "frontend/spirv/tidy.h"

namespace refract::spirv_reader {
namespace {

// Whether the IR passes the parameter too, as a pointer to the caller's variable.
bool PointsToLocal(const Instruction& type) {
  return type.op == spv::OpTypePointer && type[0] == spv::StorageClassFunction;
}

}  // namespace

FunctionReader::FunctionReader(Context& context, const Instruction& definition, FunctionId id,
                               Stage stage, uint32_t family)
    : Translator(context, context.module[id], stage), definition_(definition), family_(family) {
  context.Spend(definition.last - definition.index, definition);
  meanings_.resize(definition.last - definition.index);
}

void FunctionReader::Read(std::span<const References> arguments, bool is_entry_point) {
  Begin(definition_);
  if (!context().open_functions.insert(definition_.result).second) {
    definition_.Reject("it calls itself, directly or through other functions");
  }
  is_entry_point_ = is_entry_point;
  function().span = definition_.span;
  function().Reserve(definition_.last - definition_.index);
  if (context().types.Find(definition_.type, definition_).op != spv::OpTypeVoid) {
    function().result_type = result_type();
  }
  Fill(ir::Function::body(), [&] {
    const Instruction& first = context().listing[DeclareParameters(arguments)];
    if (first.op != spv::OpLabel) definition_.Reject("it has no body");
    FindPhis();
    Walk(first.result);
  });
  context().open_functions.erase(definition_.result);
  Tidy(module(), function(), variables_);
}

// Returns the index of the instruction after the parameters.
size_t FunctionReader::DeclareParameters(std::span<const References> arguments) {
  size_t index = definition_.index + 1;
  for (References references : arguments) {
    const Instruction& parameter = context().listing[index++];
    Begin(parameter);
    const Name name = context().NameFor(context().annotations.Of(parameter.result).name);
    const Instruction& type = context().types.Find(parameter.type, parameter);
    for (Reference& reference : references) {
      for (Reference::Step& step : reference.steps) {
        if (!step.value) step.value = function().AddParameter(ir::kU32, context().NameFor("index"));
      }
    }
    if (PointsToLocal(type)) {
      const Instruction& pointee = context().types.Find(type[1], type);
      const TypeId pointer = types().Pointer(Space::kFunction, context().types.ValueType(pointee));
      references = {{.local = function().AddParameter(pointer, name, span()), .type = &pointee}};
    }
    if (references.empty()) {
      Define(function().AddParameter(result_type(), name, span()));
    } else {
      DefineReferences(std::move(references));
    }
  }
  return index;
}

// It starts as zero, since to read an uninitialized variable is undefined behavior in C.
Value FunctionReader::NewVariable(TypeId type, Word named_after, Value initial) {
  const Position saved = position();
  MoveToStart(ir::Function::body());
  const InstId variable = Var(type, initial ? initial : module().Zero(type)).inst();
  MoveTo(saved);
  function().SetName(variable, context().NameFor(context().annotations.Of(named_after).name));
  variables_.push_back(variable);
  return variable;
}

Value FunctionReader::VariableOfPhi(const Instruction& phi) {
  Value& variable = MeaningOf(phi).variable;
  if (!variable) variable = NewVariable(context().types.ValueType(phi.type, phi), phi.result);
  return variable;
}

// Returns a variable that holds the id's latest value.
Value FunctionReader::ThroughVariable(const Instruction& definition, Meaning& meaning) {
  if (!meaning.variable) {
    meaning.variable = NewVariable(TypeOf(meaning.definitions[0].value), definition.result);
  }
  const Position saved = position();
  for (const Definition& earlier : meaning.definitions) {
    MoveTo({earlier.block,
            earlier.after ? function().next(earlier.after) : function()[earlier.block].first});
    Store(meaning.variable, earlier.value);
  }
  meaning.definitions.clear();
  MoveTo(saved);
  return meaning.variable;
}

Value FunctionReader::ValueOf(Word id) {
  const Instruction& definition = context().listing.Definition(id, inst());
  if (!IsOwn(definition)) return Translator::ValueOf(id);
  if (definition.op == spv::OpPhi) return Load(VariableOfPhi(definition));
  if (WithoutResidency(definition.op) != definition.op && !TakesSparseTexel()) {
    inst().Unsupported("using a residency code (the capability SparseResidency)");
  }
  Meaning& meaning = MeaningOf(definition);
  if (meaning.definitions.empty() && !meaning.variable) return Translator::ValueOf(id);
  if (!meaning.definitions.empty()) {
    const Definition& latest = meaning.definitions.back();
    if (latest.time < visible_before_.Get(latest.block)) return latest.value;
  }
  return Load(ThroughVariable(definition, meaning));
}

void FunctionReader::Define(Value value) {
  value = As(result_type(), value);
  if (value.inst() && !function().name_of(value.inst())) {
    function().SetName(value.inst(),
                       context().NameFor(context().annotations.Of(inst().result).name));
  }
  const ir::BlockId block = position().block;
  MeaningOf(inst()).definitions.push_back(
      {value, block, function()[block].last, function().inst_count()});
}

void FunctionReader::Translate(const Instruction& current) {
  Begin(current);
  switch (current.op) {
    case spv::OpPhi:
    case spv::OpUndef:
      return;
    case spv::OpControlBarrier:
    case spv::OpMemoryBarrier:
      return TranslateBarrier(*this);
    case spv::OpDemoteToHelperInvocation:
      RequireStage(Stage::kFragment);
      Emit(Op::kDiscard);
      return;
    case spv::OpFunctionCall:
      return TranslateCall();
    default:
      break;
  }
  if (WithoutResidency(current.op) != current.op) return TranslateSparseImage();
  if (addresses_.GoesThroughAddress()) {
    if (const Value value = addresses_.Translate()) Define(value);
    return;
  }
  if (TranslateMemory()) return;
  if (const Value value = TranslateValue()) Define(value);
}

bool FunctionReader::TakesSparseTexel() const {
  if (inst().op != spv::OpCompositeExtract || inst()[1] != kTexelMember) return false;
  const spv::Op source = context().listing.Definition(inst()[0], inst()).op;
  return WithoutResidency(source) != source;
}

// Returns no value for an instruction that has no result.
Value FunctionReader::TranslateValue() {
  const Instruction& current = inst();
  if (TakesSparseTexel()) return current.size() > 2 ? Part(Operand(0), current[2]) : Operand(0);
  if (const Value value = TranslateComposite(*this)) return value;
  if (const Value value = TranslateArithmetic(*this)) return value;
  if (const Value value = TranslateDotProduct(*this)) return value;
  if (const Value value = TranslateSubgroup(*this)) return value;
  if (IsImageOp(current.op)) return TranslateImage();
  if (IsAtomicOp(current.op)) {
    return WithPlace(PointerOf(current[0]), /*is_volatile=*/false,
                     [&](const Place& place) { return TranslateAtomic(*this, place.pointer); });
  }
  if (current.op != spv::OpExtInst) current.Unsupported(current.name());
  const ExtendedResult result = TranslateExtended(*this);
  if (result.written) StoreThrough(PointerOf(current[3]), result.written, /*is_volatile=*/false);
  return result.value;
}

void FunctionReader::TranslateCall() {
  const Instruction& call = inst();
  const Instruction& callee = context().listing.Definition(call[0], spv::OpFunction, call);
  std::vector<References> arguments;
  ValueList operands = {Value()};
  for (size_t at = 1; at <= call.size(); ++at) {
    const Instruction& parameter = context().listing[callee.index + at];
    if ((parameter.op == spv::OpFunctionParameter) != (at < call.size())) {
      call.Reject("it has the wrong number of arguments");
    }
    if (at == call.size()) break;
    References& references = arguments.emplace_back();
    if (PointsToLocal(context().types.Find(parameter.type, parameter))) {
      operands.push_back(PointerArgument(call[at]));
    } else if (IsReferenceType(parameter.type)) {
      references = ReferenceArgument(call[at], operands);
    } else {
      operands.push_back(Operand(at));
    }
  }

  const Instance instance = Instantiate(callee, arguments);
  operands[0] = instance.id;
  const Value result = Apply(Op::kCall, operands);
  if (TypeOf(result) != ir::kVoid) Define(result);
  if (instance.may_kill) ReturnIfKilled();
}

Value FunctionReader::PointerArgument(Word id) {
  const Reference reference = PointerOf(id);
  if (!reference.local) inst().Reject('%', id, " does not point to a local variable");
  const Value pointer = PlaceOf(reference, 0, /*is_volatile=*/false).pointer;
  if (function().Is(pointer, Op::kAccess) &&
      types()[TypeInfo(function().operand(pointer.inst(), 0)).element].is_vector()) {
    inst().Reject("a vector's component cannot be passed by pointer");
  }
  return pointer;
}

// The indices that are not constants are appended to `operands`.
References FunctionReader::ReferenceArgument(Word id, ValueList& operands) {
  References references = ReferencesOf(id);
  for (Reference& reference : references) {
    if (reference.local) inst().Reject('%', id, " points to a local variable");
    for (Reference::Step& step : reference.steps) {
      const Value index = IndexOf(step);
      step = {.value = module().IsKnown(index) ? index : Value()};
      if (!step.value) operands.push_back(ToWords(ir::kU32, index));
    }
  }
  return references;
}

Instance FunctionReader::Instantiate(const Instruction& callee,
                                     std::span<const References> arguments) {
  std::vector<uint32_t> key = {callee.result, family_};
  for (const References& references : arguments) {
    key.push_back(static_cast<uint32_t>(references.size()));
    for (const Reference& reference : references) {
      key.insert(key.end(),
                 {reference.variable->number, static_cast<uint32_t>(reference.steps.size())});
      for (const Reference::Step& step : reference.steps) key.push_back(step.value.bits());
    }
  }
  const auto found = context().instances.find(key);
  if (found != context().instances.end()) return found->second;

  constexpr uint64_t kStepsForEachFunction = 64;  // A function takes more memory than most steps.
  context().Spend(kStepsForEachFunction, callee);
  const std::string& name = context().annotations.Of(callee.result).name;
  ir::Function translated;
  translated.name = context().NameFor(name.empty() ? Concat("function", callee.result) : name);
  const FunctionId id = module().AddFunction(std::move(translated));
  FunctionReader reader(context(), callee, id, stage(), family_);
  reader.Read(arguments, /*is_entry_point=*/false);
  return context().instances[key] = {id, reader.may_kill_};
}

}  // namespace refract::spirv_reader
