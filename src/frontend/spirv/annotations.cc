#include "frontend/spirv/annotations.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/limits.h"

namespace refract::spirv_reader {
namespace {

constexpr std::pair<Word, std::optional<Word> Decorations::*> kNumbers[] = {
    {spv::DecorationBuiltIn, &Decorations::built_in},
    {spv::DecorationLocation, &Decorations::location},
    {spv::DecorationComponent, &Decorations::component},
    {spv::DecorationIndex, &Decorations::blend_source},
    {spv::DecorationDescriptorSet, &Decorations::set},
    {spv::DecorationBinding, &Decorations::binding},
    {spv::DecorationInputAttachmentIndex, &Decorations::input_attachment},
    {spv::DecorationSpecId, &Decorations::specialization_id},
    {spv::DecorationOffset, &Decorations::offset},
    {spv::DecorationArrayStride, &Decorations::array_stride},
    {spv::DecorationMatrixStride, &Decorations::matrix_stride},
};

constexpr std::pair<Word, bool Decorations::*> kMarks[] = {
    {spv::DecorationBlock, &Decorations::block},
    {spv::DecorationBufferBlock, &Decorations::buffer_block},
    {spv::DecorationRowMajor, &Decorations::row_major},
    {spv::DecorationNonWritable, &Decorations::non_writable},
    {spv::DecorationVolatile, &Decorations::is_volatile},
    {spv::DecorationCoherent, &Decorations::coherent},
    {spv::DecorationAliased, &Decorations::aliased},
    {spv::DecorationFlat, &Decorations::flat},
    {spv::DecorationNoPerspective, &Decorations::no_perspective},
    {spv::DecorationCentroid, &Decorations::centroid},
    {spv::DecorationSample, &Decorations::sample},
    {spv::DecorationInvariant, &Decorations::invariant},
    {spv::DecorationNoContraction, &Decorations::no_contraction},
};

// These are defaults, permissions, notes for tools, or for stages that we refuse anyway.
constexpr Word kIgnored[] = {
    spv::DecorationColMajor,        spv::DecorationRelaxedPrecision, spv::DecorationRestrict,
    spv::DecorationNonReadable,     spv::DecorationUniform,          spv::DecorationUniformId,
    spv::DecorationNoSignedWrap,    spv::DecorationNoUnsignedWrap,   spv::DecorationFPFastMathMode,
    spv::DecorationRestrictPointer, spv::DecorationAliasedPointer,   spv::DecorationCounterBuffer,
    spv::DecorationUserSemantic,    spv::DecorationUserTypeGOOGLE,   spv::DecorationPatch,
};

// glslang follows a function's name with its parameters, as in "shade(vf3;". Other compilers put
// dots in names.
std::string ToIdentifier(std::string name) {
  name.resize(std::min(name.size(), name.find('(')));
  if (name.size() > spirv_limits::kMaxNameBytes) return {};
  std::ranges::replace_if(name, [](char c) { return IsAscii(c) && !IsWordCharacter(c); }, '_');
  return name;
}

}  // namespace

void Annotations::Add(const Instruction& inst) {
  const bool is_member = inst.op == spv::OpMemberName || inst.op == spv::OpMemberDecorate ||
                         inst.op == spv::OpMemberDecorateString;
  Decorations& target = decorations_[{inst[0], is_member ? inst[1] : kWhole}];
  const size_t position = is_member ? 2 : 1;
  if (inst.op == spv::OpName || inst.op == spv::OpMemberName) {
    target.name = ToIdentifier(inst.StringAt(position));
  } else {
    Decorate(target, inst, position);
  }
}

void Annotations::Decorate(Decorations& target, const Instruction& inst, size_t position) {
  const Word decoration = inst[position];
  for (const auto& [known, number] : kNumbers) {
    if (known != decoration) continue;
    target.*number = inst[position + 1];
    return;
  }
  for (const auto& [known, mark] : kMarks) {
    if (known != decoration) continue;
    target.*mark = true;
    return;
  }
  const bool rounds_as_we_do =
      decoration == spv::DecorationFPRoundingMode && inst[position + 1] == spv::FPRoundingModeRTE;
  if (decoration == spv::DecorationNonUniform) {
    has_non_uniform_ = true;
  } else if (!rounds_as_we_do && std::ranges::count(kIgnored, decoration) == 0) {
    inst.Unsupported("the decoration ", Spell(Kind::kDecoration, decoration));
  }
}

const Decorations& Annotations::OfMember(Word structure, Word member) const {
  const auto found = decorations_.find({structure, member});
  return found == decorations_.end() ? none_ : found->second;
}

}  // namespace refract::spirv_reader
