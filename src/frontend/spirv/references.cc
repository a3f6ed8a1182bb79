// The part of FunctionReader that deals in pointers, images and samplers.

#include <algorithm>

#include "frontend/spirv/function_reader.h"
#include "frontend/spirv/stage_io.h"

namespace refract::spirv_reader {
namespace {

bool IsVolatile(const Instruction& inst, size_t position) {
  return position < inst.size() && (inst[position] & spv::MemoryAccessVolatileMask) != 0;
}

}  // namespace

bool FunctionReader::IsReferenceType(Word type) {
  const Instruction& declared = context().types.Find(type, inst());
  return (declared.op == spv::OpTypePointer && !IsAddressType(declared)) ||
         IsHandleType(declared.op);
}

References FunctionReader::ReferencesOf(Word id) {
  const Instruction& definition = context().listing.Definition(id, inst());
  if (IsOwn(definition) && !MeaningOf(definition).references.empty()) {
    return MeaningOf(definition).references;
  }
  if (definition.op != spv::OpVariable ||
      definition.index >= context().listing.declarations().size()) {
    if (addresses_.IsAddress(id)) inst().Unsupported(inst().name(), " through a buffer address");
    ValueOf(id);  // This refuses a pointer that is chosen at run time by name.
    inst().Reject('%', id, " is not a pointer, an image or a sampler");
  }
  const Variable& variable = context().variables.Of(definition);
  if (variable.storage_class == spv::StorageClassWorkgroup && stage() != Stage::kCompute) {
    inst().Reject("only a compute stage has workgroup memory");
  }
  return {{.variable = &variable, .type = variable.type}};
}

Reference FunctionReader::PointerOf(Word id) {
  References references = ReferencesOf(id);
  if (references.size() != 1) inst().Reject('%', id, " is not a pointer");
  context().Spend(references[0].steps.size(), inst());
  return std::move(references[0]);
}

void FunctionReader::DefineReferences(References references) {
  for (const Reference& reference : references) context().Spend(reference.steps.size(), inst());
  MeaningOf(inst()).references = std::move(references);
}

void FunctionReader::DeclareLocal() {
  const Instruction& pointer =
      context().listing.Definition(inst().type, spv::OpTypePointer, inst());
  if (inst()[0] != spv::StorageClassFunction) inst().Reject("its storage class is not Function");
  const Instruction& pointee = context().types.Find(pointer[1], pointer);
  const TypeId type = context().types.ValueType(pointee);
  const Value initial = inst().size() > 1 ? As(type, Translator::ValueOf(inst()[1])) : Value();
  DefineReferences({{.local = NewVariable(type, inst().result, initial), .type = &pointee}});
}

void FunctionReader::Descend(Reference& reference, Reference::Step step) {
  const Instruction& type = *reference.type;
  if (!step.value) {
    const Instruction& index = context().listing.Definition(step.id, inst());
    if (context().types.Find(index.type, index).op != spv::OpTypeInt) {
      inst().Reject("an index is not an integer");
    }
    if (!IsOwn(index)) step.value = ValueOf(step.id);
  }
  uint32_t member = 0;
  if (type.op == spv::OpTypeStruct) {
    member = MemberNumber(type, step.value);
  } else if (type.op != spv::OpTypeArray && type.op != spv::OpTypeRuntimeArray &&
             type.op != spv::OpTypeMatrix && type.op != spv::OpTypeVector) {
    inst().Reject("it has too many indices");
  }
  reference.type = &context().types.PartOf(type, member);
  if (reference.variable != nullptr && context().variables.IsBuiltInBlock(*reference.variable)) {
    reference.variable = &context().variables.MemberOf(*reference.variable, member);
  } else {
    reference.steps.push_back(step);
  }
}

// `element` says which of an array of buffers it is in.
Place FunctionReader::PlaceOf(const Reference& reference, size_t element, bool is_volatile) {
  std::span<const Reference::Step> steps = reference.steps;
  Place place = {.pointer = reference.local};
  if (const Variable* variable = reference.variable) {
    if (variable->globals.empty() || variable->storage_class == spv::StorageClassUniformConstant) {
      inst().Reject("it cannot access this variable");
    }
    if (variable->is_descriptor_array) steps = steps.subspan(1);
    place = {.pointer = variable->globals[element], .layout = UnlessPlain(variable->layout)};
    const Space space = TypeInfo(place.pointer).space;
    place.is_volatile = (is_volatile || variable->is_volatile) &&
                        (space == Space::kStorage || space == Space::kWorkgroup);
  }
  for (const Reference::Step& step : steps) place = PartOf(*this, place, IndexOf(step));
  return place;
}

Value FunctionReader::WithPlace(const Reference& reference, bool is_volatile,
                                absl::FunctionRef<Value(const Place&)> use) {
  return WithDescriptor(
      reference, [&](size_t element) { return use(PlaceOf(reference, element, is_volatile)); });
}

Value FunctionReader::LoadThrough(const Reference& reference, bool is_volatile) {
  const TypeId type = context().types.ValueType(*reference.type);
  const Variable* variable = reference.variable;
  if (variable != nullptr && context().variables.IsBuiltInBlock(*variable)) {
    ValueList members;
    for (uint32_t index = 0; index < reference.type->size(); ++index) {
      Reference member = reference;
      Descend(member, {.value = U32(index)});
      members.push_back(LoadThrough(member, is_volatile));
    }
    return Assemble(type, members);
  }
  const bool is_read_whole =
      variable != nullptr && variable->is_input() &&
      (variable->decorations.built_in || variable->type->op == spv::OpTypeVector);
  if (!is_read_whole) {
    return WithPlace(reference, is_volatile,
                     [&](const Place& place) { return LoadFrom(*this, place, type); });
  }

  Value value =
      variable->decorations.built_in ? ReadBuiltIn(*this, *variable) : Load(variable->globals[0]);
  for (const Reference::Step& step : reference.steps) value = Part(value, IndexOf(step));
  return value;
}

void FunctionReader::StoreThrough(const Reference& reference, Value value, bool is_volatile) {
  value = As(context().types.ValueType(*reference.type), value);
  const Variable* variable = reference.variable;
  if (variable != nullptr && variable->is_input()) inst().Reject("an input is read-only");
  if (variable == nullptr || !context().variables.IsBuiltInBlock(*variable)) {
    WithPlace(reference, is_volatile, [&](const Place& place) {
      StoreTo(*this, place, value);
      return Value();
    });
    return;
  }
  for (uint32_t index = 0; index < reference.type->size(); ++index) {
    Reference member = reference;
    Descend(member, {.value = U32(index)});
    StoreThrough(member, Part(value, index), is_volatile);
  }
}

// Returns false if the instruction is of another kind.
bool FunctionReader::TranslateMemory() {
  const Instruction& current = inst();
  switch (current.op) {
    case spv::OpVariable:
      DeclareLocal();
      break;
    case spv::OpAccessChain:
    case spv::OpInBoundsAccessChain: {
      Reference reference = PointerOf(current[0]);
      for (const Word index : current.operands.subspan(1)) Descend(reference, {.id = index});
      DefineReferences({std::move(reference)});
      break;
    }
    case spv::OpLoad: {
      Reference reference = PointerOf(current[0]);
      if (IsHandleType(reference.type->op)) {
        DefineReferences({std::move(reference)});
      } else {
        Define(LoadThrough(reference, IsVolatile(current, 1)));
      }
      break;
    }
    case spv::OpStore: {
      const Reference target = PointerOf(current[0]);
      StoreThrough(target, Operand(1), IsVolatile(current, 2));
      break;
    }
    case spv::OpCopyMemory: {
      const Value value = LoadThrough(PointerOf(current[1]), IsVolatile(current, 2));
      StoreThrough(PointerOf(current[0]), value, IsVolatile(current, 2));
      break;
    }
    case spv::OpArrayLength: {
      Reference array = PointerOf(current[0]);
      Descend(array, {.value = U32(current[1])});
      Define(WithPlace(array, /*is_volatile=*/false, [&](const Place& place) {
        return Apply(Op::kArrayLength, {place.pointer});
      }));
      break;
    }
    case spv::OpCopyObject:
      IsReferenceType(current.type) ? DefineReferences(ReferencesOf(current[0]))
                                    : Define(Operand(0));
      break;
    case spv::OpSampledImage:
      DefineReferences({PointerOf(current[0]), PointerOf(current[1])});
      break;
    case spv::OpImage:
      DefineReferences({ReferencesOf(current[0])[0]});
      break;
    default:
      return false;
  }
  return true;
}

// Calls `use` with the element of an array of descriptors that the handle names, or with 0 if there
// is no array. An index that is not a constant becomes a switch, with a case for each element.
Value FunctionReader::WithDescriptor(const Reference& handle,
                                     absl::FunctionRef<Value(size_t element)> use) {
  if (handle.variable == nullptr || !handle.variable->is_descriptor_array) return use(0);
  if (handle.steps.empty()) inst().Unsupported("an access to a whole array of descriptors");
  const Variable& variable = *handle.variable;
  const size_t count = std::max(variable.globals.size(), variable.samplers.size());
  const Value index = ToWords(ir::kU32, IndexOf(handle.steps[0]));
  if (const std::optional<int64_t> known = module().IntegerOf(index)) {
    return use(std::min<size_t>(*known, count - 1));
  }
  // Neighboring fragments could take different cases, and would then have no derivatives.
  if (NeedsDerivatives(inst().op) && context().annotations.has_non_uniform()) {
    inst().Unsupported(inst().name(), " with the capability ShaderNonUniform");
  }
  Value result;
  const InstId choice = Switch(index);
  for (uint32_t element = 0; element < count; ++element) {
    Within(AddCase(choice, {U32(element)}, /*is_default=*/element + 1 == count), [&] {
      const Value value = use(element);
      if (value && !result) result = NewVariable(TypeOf(value), inst().result);
      if (value) Store(result, value);
    });
  }
  return result ? Load(result) : Value();
}

Value FunctionReader::TranslateImage() {
  const References handles = ReferencesOf(inst()[0]);
  const Reference& image = handles.front();
  const Reference& sampler = handles.back();
  const bool samples = NeedsSampler(inst().op);
  const auto is_handle = [](const Reference& handle) {
    return handle.variable != nullptr && IsHandleType(handle.type->op) &&
           handle.variable->storage_class == spv::StorageClassUniformConstant;
  };
  if (!std::ranges::all_of(handles, is_handle) || image.variable->globals.empty() ||
      (samples && sampler.variable->samplers.empty())) {
    inst().Reject("its first operand is not ", samples ? "a sampled image" : "an image");
  }
  // No target has volatile texel accesses. A fence makes the image coherent, and keeps a read from
  // being moved or reused, and a write from being delayed.
  if (image.variable->is_volatile && inst().op == spv::OpImageRead) FenceImages(*this);
  const Value result = WithDescriptor(image, [&](size_t image_element) {
    const Value texture = Load(image.variable->globals[image_element]);
    const auto sample = [&](size_t element) {
      return TranslateImageOp(*this, texture, Load(sampler.variable->samplers[element]));
    };
    if (!samples) return TranslateImageOp(*this, texture, {});
    return handles.size() == 1 ? sample(image_element) : WithDescriptor(sampler, sample);
  });
  if (image.variable->is_volatile && inst().op == spv::OpImageWrite) FenceImages(*this);
  return result;
}

// A sparse op gives a struct of a residency code and a texel. HLSL's compilers use one even where
// the code is ignored. We define only the texel, and ValueOf refuses any other use of the struct.
void FunctionReader::TranslateSparseImage() {
  const Instruction& sparse = inst();
  Instruction plain = sparse;
  plain.op = WithoutResidency(sparse.op);
  plain.type = context().listing.Definition(sparse.type, spv::OpTypeStruct, sparse)[kTexelMember];
  Begin(plain);
  Define(TranslateImage());
  Begin(sparse);
}

}  // namespace refract::spirv_reader
