// Builds the words of a SPIR-V module. This file knows nothing about our IR.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <set>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "base/intern_table.h"
#include "base/small_vector.h"
#include "refract/options.h"

namespace refract::spirv {

// An id, an enumerant or a literal. An id is never 0.
using Word = uint32_t;
using WordList = SmallVector<Word, 16>;

// SPV_KHR_cooperative_matrix is newer than the oldest headers that we build with.
inline constexpr auto kCooperativeMatrix = static_cast<spv::Capability>(6022);
inline constexpr auto kOpTypeCooperativeMatrix = static_cast<spv::Op>(4456);
inline constexpr auto kOpCooperativeMatrixLoad = static_cast<spv::Op>(4457);
inline constexpr auto kOpCooperativeMatrixStore = static_cast<spv::Op>(4458);
inline constexpr auto kOpCooperativeMatrixMulAdd = static_cast<spv::Op>(4459);

// A borrowed list of words. It accepts a braced list. C++ evaluates such a list's elements in
// order, so they may allocate ids without making the output depend on the compiler.
class Words : public std::span<const Word> {
 public:
  using span::span;
  Words(std::initializer_list<Word> list) : span(list.begin(), list.size()) {}
};

// A run of instructions.
class Section {
 public:
  void Add(Word opcode, Words operands = {}, Words more = {}) {
    Word* out = AddInstruction(opcode, operands.size() + more.size());
    for (const Word word : operands) *out++ = word;
    for (const Word word : more) *out++ = word;
  }
  void AddWithString(Word opcode, Words before, std::string_view text, Words after = {});
  void Append(const Section& other);
  void Clear() { size_ = 0; }

  Words words() const { return {buffer_.get(), size_}; }

 private:
  // Returns where the operands go.
  Word* AddInstruction(Word opcode, size_t operand_count) {
    const size_t length = 1 + operand_count;
    if (length > spv::OpCodeMask) RefuseLength();
    Word* out = Extend(length);
    *out = static_cast<Word>(length << spv::WordCountShift) | opcode;
    return out + 1;
  }
  // Checks the capacity once for a whole instruction. push_back would check it for each word.
  Word* Extend(size_t count) {
    if (size_ + count > capacity_) Grow(size_ + count);
    size_ += count;
    return buffer_.get() + (size_ - count);
  }
  void Grow(size_t needed);
  [[noreturn]] static void RefuseLength();

  std::unique_ptr<Word[]> buffer_;  // A vector would zero the words before we write them.
  size_t capacity_ = 0;
  size_t size_ = 0;  // How much of the buffer is in use.
};

// One module, as it is being written.
class Binary {
 public:
  explicit Binary(VulkanVersion vulkan);

  // The sections, in the order that SPIR-V requires.
  Section entry_points, execution_modes, strings, names, decorations, declarations, functions;

  // Whether the SPIR-V version is 1.`minor` or later.
  bool IsAtLeast(Word minor) const { return minor_version_ >= minor; }
  Word NewId() { return next_id_++; }

  // Also declares the extension that brings the capability, if this version lacks it.
  void Require(spv::Capability capability);
  bool Requires(spv::Capability capability) const;
  // Declares an extension that brings no capability.
  void RequireExtension(std::string_view name) { extensions_.insert(name); }
  // The id of the GLSL.std.450 instruction set.
  Word GlslInstructions();

  // Declares a type, or returns an equal one that is already declared. Do not use this for a type
  // that gets decorations.
  Word SharedType(spv::Op opcode, Words operands = {});
  void Decorate(Word id, spv::Decoration decoration, Words literals = {}) {
    decorations.Add(spv::OpDecorate, {id, decoration}, literals);
  }

  // Adds a file's text. `file` is the OpString of its name.
  void AddSource(Word file, std::string_view text);

  std::string Finish() const;

 private:
  Section Preamble() const;

  Word minor_version_;
  Word next_id_ = 1;
  std::set<std::string_view> extensions_;
  Word glsl_instructions_ = 0;
  SmallVector<spv::Capability> capabilities_ = {spv::CapabilityShader};
  InternTable shared_types_;  // Holds offsets into `declarations`.
};

}  // namespace refract::spirv
