#include "frontend/spirv/listing.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <string>

#include "base/budget.h"

namespace refract::spirv_reader {
namespace {

constexpr size_t kHeaderWords = 5;
constexpr size_t kVersionWord = 1;
constexpr size_t kBoundWord = 3;
constexpr Word kLatestVersion = 0x10600;
// Our headers may be too old to have it. Only non-semantic sets use it.
constexpr Word kOpExtInstWithForwardRefs = 4433;

Word SwapBytes(Word word) {
  return (word << 24) | ((word & 0xFF00) << 8) | ((word >> 8) & 0xFF00) | (word >> 24);
}

Span LineOf(Span first_line, size_t line_index) {
  const auto at = static_cast<uint32_t>(first_line.begin + line_index);
  return {at, at};
}

// We do not have a source's text, so a file of empty lines stands for it.
Span AddEmptyLines(SourceSet& sources, std::string name, size_t count) {
  const uint32_t base = sources.Add(std::move(name), std::string(count, '\n')).base;
  return {base, base};
}

bool IsNonSemantic(const std::string& set) {
  return set.starts_with("NonSemantic.") || set == "OpenCL.DebugInfo.100";
}

// Gives instructions the places that OpLine names.
class SourceLines {
 public:
  void Set(const Instruction& line) {
    file_ = line[0];
    line_ = line[1];
  }
  void Clear() { line_ = 0; }

  void Mark(uint32_t index) {
    if (line_ == 0 || line_ > kMostLines) return;
    File& file = files_[file_];
    file.line_count = std::max(file.line_count, line_);
    file.marks.emplace_back(index, line_);
  }

  void Apply(std::span<Instruction> instructions, SourceSet& sources) const {
    Word room = kMostLines;
    for (const Instruction& string : instructions) {
      const auto found = string.op == spv::OpString ? files_.find(string.result) : files_.end();
      if (found == files_.end() || found->second.line_count > room) continue;
      std::string name = string.StringAt(0);
      if (name.empty() || name.size() > spirv_limits::kMaxNameBytes) continue;
      room -= found->second.line_count;
      const Span first_line = AddEmptyLines(sources, std::move(name), found->second.line_count);
      for (const auto& [index, line] : found->second.marks) {
        instructions[index].span = LineOf(first_line, line - 1);
      }
    }
  }

 private:
  // Each line takes a byte. Past this many in all, instructions keep their places in the module.
  static constexpr Word kMostLines = 1 << 20;

  struct File {
    Word line_count = 0;
    std::vector<std::pair<uint32_t, Word>> marks;  // An instruction's index, and its line.
  };

  std::map<Word, File> files_;
  Word file_ = 0;
  Word line_ = 0;
};

// Moves the type and the result out of the operands.
void TakeIds(Instruction& inst) {
  bool has_result = false;
  bool has_type = false;
  spv::HasResultAndType(inst.op, &has_result, &has_type);
  size_t taken = 0;
  if (has_type) inst.type = inst[taken++];
  if (has_result) inst.result = inst[taken++];
  if (has_result && inst.result == 0) inst.Reject("0 is not an id");
  inst.operands = inst.operands.subspan(taken);
}

}  // namespace

Listing::Listing(const Source& source, SourceSet& sources) {
  const size_t most_bytes = std::min<size_t>(source.text.size(), spirv_limits::kMaxModuleBytes);
  start_ = AddEmptyLines(sources, std::string(source.name), most_bytes / sizeof(Word));
  RequireWithin(source.text.size(), spirv_limits::kMaxModuleBytes, "the module has more bytes",
                start_);
  CopyWords(source.text);
  Decode(sources);
  FindFunctions();
}

void Listing::CopyWords(std::string_view bytes) {
  words_.resize(bytes.size() / sizeof(Word));
  if (!words_.empty()) std::memcpy(words_.data(), bytes.data(), words_.size() * sizeof(Word));
  if (!words_.empty() && words_[0] == SwapBytes(spv::MagicNumber)) {
    std::ranges::transform(words_, words_.begin(), SwapBytes);
  }
  if (words_.empty() || words_[0] != spv::MagicNumber) {
    Refuse(DiagnosticCode::kSyntax, start_,
           "this is not a binary SPIR-V module: it does not start with the magic number");
  }
  if (words_.size() < kHeaderWords || bytes.size() % sizeof(Word) != 0) {
    Refuse(DiagnosticCode::kSyntax, start_, "the module is cut short");
  }
  const Word version = words_[kVersionWord];
  if (version >> 16 != 1 || version > kLatestVersion) {
    Refuse(DiagnosticCode::kUnsupported, start_, "SPIR-V ", version >> 16, '.',
           (version >> 8) & 0xFF, " is not supported");
  }
}

void Listing::Decode(SourceSet& sources) {
  SourceLines lines;
  std::set<Word> ignored_sets;
  instructions_.reserve(words_.size() / 4);
  std::span<const Word> rest = std::span(words_).subspan(kHeaderWords);
  for (size_t number = 0; !rest.empty(); ++number) {
    CountWork(number);
    Instruction inst = {.op = static_cast<spv::Op>(rest[0] & spv::OpCodeMask),
                        .span = LineOf(start_, number)};
    const size_t length = rest[0] >> spv::WordCountShift;
    if (length == 0) Refuse(DiagnosticCode::kSyntax, inst.span, "an instruction has no words");
    if (length > rest.size()) {
      Refuse(DiagnosticCode::kSyntax, inst.span, "the module is cut short, in ", inst.name());
    }
    inst.operands = rest.subspan(1, length - 1);
    rest = rest.subspan(length);
    TakeIds(inst);

    if (inst.op == spv::OpExtInstImport && IsNonSemantic(inst.StringAt(0))) {
      ignored_sets.insert(inst.result);
    }
    const bool is_ignored = inst.op == spv::OpNop || inst.op == kOpExtInstWithForwardRefs ||
                            (inst.op == spv::OpExtInst && ignored_sets.contains(inst[0]));
    if (inst.op == spv::OpNoLine || inst.op == spv::OpFunctionEnd) lines.Clear();
    if (inst.op == spv::OpLine) {
      lines.Set(inst);
    } else if (!is_ignored && inst.op != spv::OpNoLine) {
      lines.Mark(static_cast<uint32_t>(instructions_.size()));
      Add(inst);
    }
  }
  lines.Apply(instructions_, sources);
}

void Listing::Add(Instruction inst) {
  inst.index = static_cast<uint32_t>(instructions_.size());
  instructions_.push_back(inst);
  if (inst.result == 0) return;
  if (inst.result >= words_[kBoundWord]) inst.Reject("its id is past the module's bound");
  RequireWithin(inst.result, spirv_limits::kMaxIds, "this id is larger", inst.span);
  if (inst.result >= definitions_.size()) definitions_.resize(size_t{inst.result} + 1);
  if (definitions_[inst.result] != 0) inst.Reject('%', inst.result, " is already defined");
  definitions_[inst.result] = inst.index + 1;
}

void Listing::FindFunctions() {
  first_function_ =
      std::ranges::find(instructions_, spv::OpFunction, &Instruction::op) - instructions_.begin();
  Instruction* function = nullptr;
  Instruction* block = nullptr;
  for (Instruction& inst : std::span(instructions_).subspan(first_function_)) {
    if ((inst.op == spv::OpFunction) != (function == nullptr)) {
      inst.Reject(function == nullptr ? "it is in no function" : "it is in another function");
    }
    if (inst.op == spv::OpFunction) {
      function = &inst;
    } else if (inst.op == spv::OpLabel || inst.op == spv::OpFunctionEnd) {
      if (block != nullptr) block->last = inst.index - 1;
      block = inst.op == spv::OpLabel ? &inst : nullptr;
      if (block == nullptr) std::exchange(function, nullptr)->last = inst.index;
    } else if ((inst.op == spv::OpFunctionParameter) != (block == nullptr)) {
      inst.Reject(block == nullptr ? "it is in no block" : "it is in a block");
    }
  }
  if (function != nullptr) {
    Refuse(DiagnosticCode::kSyntax, function->span, "the module is cut short, in this function");
  }
}

const Instruction& Listing::Definition(Word id, const Instruction& user) const {
  if (id >= definitions_.size() || definitions_[id] == 0) user.Reject('%', id, " is not defined");
  return instructions_[definitions_[id] - 1];
}

const Instruction& Listing::Definition(Word id, spv::Op op, const Instruction& user) const {
  const Instruction& definition = Definition(id, user);
  if (definition.op != op) user.Reject('%', id, " is not an ", Spell(Kind::kOp, op));
  return definition;
}

}  // namespace refract::spirv_reader
