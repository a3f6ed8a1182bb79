#include "backend/spirv/binary.h"

#include <utf8proc.h>

#include <algorithm>
#include <string>

#include "backend/common/code_size.h"
#include "backend/spirv/limits.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/work.h"

namespace refract::spirv {
namespace {

// Each Vulkan version gets the newest SPIR-V that it must accept.
Word MinorVersion(VulkanVersion vulkan) {
  constexpr Word kMinorVersions[] = {3, 5, 6};
  return kMinorVersions[static_cast<size_t>(vulkan)];
}

struct Extension {
  spv::Capability capability;
  Word core_since;  // The minor version of SPIR-V that includes it.
  std::string_view name;
};
constexpr Word kNeverCore = UINT32_MAX;
constexpr Extension kExtensions[] = {
    {spv::CapabilityStorageBuffer8BitAccess, 5, "SPV_KHR_8bit_storage"},
    {spv::CapabilityPhysicalStorageBufferAddresses, 5, "SPV_KHR_physical_storage_buffer"},
    {spv::CapabilityDemoteToHelperInvocation, 6, "SPV_EXT_demote_to_helper_invocation"},
    {spv::CapabilityShaderNonUniform, 5, "SPV_EXT_descriptor_indexing"},
    {spv::CapabilityVulkanMemoryModel, 5, "SPV_KHR_vulkan_memory_model"},
    {kCooperativeMatrix, kNeverCore, "SPV_KHR_cooperative_matrix"},
    {spv::CapabilityFragmentBarycentricKHR, kNeverCore, "SPV_KHR_fragment_shader_barycentric"},
};

// A SPIR-V string must be UTF-8, but a file's name need not be. Each invalid byte becomes U+FFFD.
std::string AsUtf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), &code);
    text += length > 0 ? bytes.substr(0, length) : "\uFFFD";
    bytes.remove_prefix(length > 0 ? length : 1);
  }
  return text;
}

}  // namespace

void Section::AddWithString(Word opcode, Words before, std::string_view text, Words after) {
  static_assert(std::endian::native == std::endian::little, "strings fill words from the low end");
  std::string mended;
  if (std::ranges::any_of(text, [](uint8_t byte) { return byte >= 0x80; })) {
    mended = AsUtf8(text);
    text = mended;
  }
  const size_t text_words = (text.size() / sizeof(Word)) + 1;  // With a NUL.
  Word* out = AddInstruction(opcode, before.size() + text_words + after.size());
  out = std::ranges::copy(before, out).out;
  out[text_words - 1] = 0;
  std::ranges::copy(text, reinterpret_cast<char*>(out));
  std::ranges::copy(after, out + text_words);
}

void Section::Append(const Section& other) {
  std::ranges::copy(other.words(), Extend(other.size_));
}

void Section::Grow(size_t needed) {
  constexpr size_t kLeastWords = 256;
  constexpr size_t kMostWords = limits::kMaxCodeBytes / sizeof(Word);
  LimitCodeSize(needed * sizeof(Word), {});
  const size_t capacity = std::clamp(2 * needed, kLeastWords, kMostWords);
  SpendWork((capacity - capacity_) / kLeastWords);
  std::unique_ptr<Word[]> grown(new Word[capacity]);
  std::ranges::copy(words(), grown.get());
  buffer_ = std::move(grown);
  capacity_ = capacity;
}

void Section::RefuseLength() {
  Refuse(DiagnosticCode::kLimit, {}, "an instruction would be too long for SPIR-V");
}

Binary::Binary(VulkanVersion vulkan) : minor_version_(MinorVersion(vulkan)) {}

void Binary::Require(spv::Capability capability) {
  if (!Requires(capability)) capabilities_.push_back(capability);
}

bool Binary::Requires(spv::Capability capability) const {
  return std::ranges::find(capabilities_, capability) != capabilities_.end();
}

Word Binary::GlslInstructions() {
  if (glsl_instructions_ == 0) glsl_instructions_ = NewId();
  return glsl_instructions_;
}

Word Binary::SharedType(spv::Op opcode, Words operands) {
  uint64_t hash = InternTable::Combine(shared_types_.seed(), opcode);
  for (const Word word : operands) hash = InternTable::Combine(hash, word);
  const auto matches = [&](uint32_t offset) {
    const std::span known = declarations.words().subspan(offset);
    return (known[0] & spv::OpCodeMask) == opcode &&
           std::ranges::equal(operands, known.first(known[0] >> spv::WordCountShift).subspan(2));
  };
  const auto add = [&] {
    const auto offset = static_cast<uint32_t>(declarations.words().size());
    declarations.Add(opcode, {NewId()}, operands);
    return offset;
  };
  const uint32_t offset = shared_types_.Intern(hash, matches, add);
  return declarations.words()[offset + 1];
}

// We name no language, because older tools reject a module that names WGSL.
void Binary::AddSource(Word file, std::string_view text) {
  constexpr size_t kPieceBytes = 65000;  // It is well within an instruction's length.
  // The output must not depend on how the file's lines end.
  std::string whole;
  for (text = WithoutMarkOrTerminator(text); !text.empty();) whole += AsUtf8(TakeLine(text)) + '\n';
  std::ranges::replace(whole, '\0', ' ');  // A NUL would end the string.
  std::string_view rest = whole;
  for (bool is_first = true; is_first || !rest.empty(); is_first = false) {
    size_t length = std::min(rest.size(), kPieceBytes);
    while (length < rest.size() && (rest[length] & 0xC0) == 0x80)
      --length;  // Keep characters whole.
    if (is_first) {
      strings.AddWithString(spv::OpSource, {spv::SourceLanguageUnknown, 0, file},
                            rest.substr(0, length));
    } else {
      strings.AddWithString(spv::OpSourceContinued, {}, rest.substr(0, length));
    }
    rest.remove_prefix(length);
  }
}

Section Binary::Preamble() const {
  Section preamble;
  for (const spv::Capability capability : capabilities_) {
    preamble.Add(spv::OpCapability, {capability});
  }
  for (const Extension& extension : kExtensions) {
    if (Requires(extension.capability) && !IsAtLeast(extension.core_since)) {
      preamble.AddWithString(spv::OpExtension, {}, extension.name);
    }
  }
  for (const std::string_view name : extensions_)
    preamble.AddWithString(spv::OpExtension, {}, name);
  if (glsl_instructions_ != 0) {
    preamble.AddWithString(spv::OpExtInstImport, {glsl_instructions_}, "GLSL.std.450");
  }
  const spv::AddressingModel addressing = Requires(spv::CapabilityPhysicalStorageBufferAddresses)
                                              ? spv::AddressingModelPhysicalStorageBuffer64
                                              : spv::AddressingModelLogical;
  const spv::MemoryModel model =
      Requires(spv::CapabilityVulkanMemoryModel) ? spv::MemoryModelVulkan : spv::MemoryModelGLSL450;
  preamble.Add(spv::OpMemoryModel, {addressing, model});
  return preamble;
}

std::string Binary::Finish() const {
  RequireAtMost(next_id_, kMaxIdBound, "a module", "ids", {});
  const Word header[] = {spv::MagicNumber, (1U << 16) | (minor_version_ << 8), /*generator=*/0,
                         /*bound=*/next_id_, /*schema=*/0};
  const Section preamble = Preamble();
  const Words parts[] = {
      header,           preamble.words(), entry_points.words(), execution_modes.words(),
      strings.words(),  names.words(),    decorations.words(),  declarations.words(),
      functions.words()};
  size_t size = 0;
  for (const Words part : parts) size += part.size_bytes();
  std::string code;
  code.reserve(size);
  for (const Words part : parts) {
    if (!part.empty()) code.append(reinterpret_cast<const char*>(part.data()), part.size_bytes());
  }
  return code;
}

}  // namespace refract::spirv
