#include "expect/directives.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <set>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/encoding.h"
#include "expect/comments.h"
#include "expect/slips.h"
#include "host/build.h"
#include "host/data_file.h"
#include "host/errors.h"
#include "host/source_file.h"
#include "host/text.h"
#include "host/value_list.h"
#include "platform/files.h"
#include "runtime/drivers/drivers.h"

namespace refract::expect {
namespace {

using host::TakeWord;
using host::UsageError;

constexpr std::string_view kWithin = " within ";
constexpr std::string_view kRemark = " //";

std::string_view WithoutRemark(std::string_view text) {
  return host::Trim(text.substr(0, text.find(kRemark)));
}

// Returns the directive's text after the "@", without any trailing "//" remark.
std::string_view TextOf(const Comment& directive) {
  return WithoutRemark(directive.text.substr(1));
}

// Other kinds of file could not be read back, or could be sources.
void RequireGoldenFile(const std::string& text) {
  constexpr auto kExtensions =
      std::to_array<std::string_view>({".png", ".npy", ".csv", ".tsv", ".bin", ".raw"});
  const std::string extension = platform::LowerCaseExtensionOf(text);
  if (text.starts_with('@') && std::ranges::count(kExtensions, extension) != 0) return;
  throw UsageError("'golden:' takes @FILE, which ends in .png, .npy, .csv, .tsv, .bin or .raw");
}

// Removes and returns the first word, unless it is a KEY=VALUE.
std::string TakeShader(std::vector<std::string>& words) {
  if (words.empty() || words.front().find('=') != std::string::npos) return {};
  std::string name = std::move(words.front());
  words.erase(words.begin());
  return name;
}

class Parser {
 public:
  explicit Parser(const Source& source);

  Directives Parse();

 private:
  struct Rule {
    std::string_view name;
    void (Parser::*parse)(std::string_view);
  };
  static std::span<const Rule> Rules();
  static const Rule* FindRule(std::string_view name);
  static bool IsDirective(const Comment& comment);
  void RefuseSlips(std::span<const Comment> all_comments, std::string_view source) const;

  void ParseDirective();
  std::string JoinContinuedLines();
  Run& CurrentRun();
  uint32_t SubjectLine() const;

  void ParseRun(std::string_view text);
  void ParseDraw(std::string_view text);
  template <void (host::DrawCall::*kSet)(std::string_view)>
  void ParseDrawState(std::string_view text) {
    if (directives_.runs.empty() || !CurrentRun().work.draw)
      throw UsageError("this belongs to a draw, so a 'draw' directive must come first");
    (*CurrentRun().work.draw.*kSet)(text);
  }
  void ParseArg(std::string_view text);
  void ParseKeep(std::string_view text);
  void ParseExpect(std::string_view text);
  void ParsePrints(std::string_view text);
  void ParseFault(std::string_view text) {
    CurrentRun().faults.push_back({position_, SubjectLine(), std::string(text)});
  }
  void ParseOptions(std::string_view text);
  void ParseVariant(std::string_view text);
  void ParseOnly(std::string_view text);
  void ParseRequires(std::string_view text);
  void ParseSkip(std::string_view text);
  void ParseGolden(std::string_view text);
  void ParseSpirv(std::string_view text);
  template <Severity kSeverity>
  void ParseDiagnostic(std::string_view text) {
    directives_.diagnostics.push_back({position_, kSeverity, SubjectLine(), std::string(text)});
  }

  std::string folder_;
  std::vector<Comment> comments_;  // Only the comments that are directives.
  size_t current_ = 0;
  Position position_;
  Directives directives_;
};

std::span<const Parser::Rule> Parser::Rules() {
  static constexpr auto kRules = std::to_array<Rule>({
      {"run", &Parser::ParseRun},
      {"draw", &Parser::ParseDraw},
      {"attributes", &Parser::ParseDrawState<&host::DrawCall::AddAttributes>},
      {"depth", &Parser::ParseDrawState<&host::DrawCall::SetDepth>},
      {"stencil", &Parser::ParseDrawState<&host::DrawCall::SetStencil>},
      {"blend", &Parser::ParseDrawState<&host::DrawCall::SetBlend>},
      {"arg", &Parser::ParseArg},
      {"keep", &Parser::ParseKeep},
      {"expect", &Parser::ParseExpect},
      {"prints", &Parser::ParsePrints},
      {"fault", &Parser::ParseFault},
      {"options", &Parser::ParseOptions},
      {"variant", &Parser::ParseVariant},
      {"only", &Parser::ParseOnly},
      {"requires", &Parser::ParseRequires},
      {"skip", &Parser::ParseSkip},
      {"golden", &Parser::ParseGolden},
      {"spirv", &Parser::ParseSpirv},
      {"error", &Parser::ParseDiagnostic<Severity::kError>},
      {"warning", &Parser::ParseDiagnostic<Severity::kWarning>},
      {"note", &Parser::ParseDiagnostic<Severity::kNote>},
  });
  return kRules;
}

const Parser::Rule* Parser::FindRule(std::string_view name) {
  const auto found = std::ranges::find(Rules(), name, &Rule::name);
  return found == Rules().end() ? nullptr : &*found;
}

Parser::Parser(const Source& source) : folder_(platform::FolderOf(std::string(source.name))) {
  const std::vector<Comment> all_comments = FindComments(source);
  std::ranges::copy_if(all_comments, std::back_inserter(comments_), IsDirective);
  RefuseSlips(all_comments, source.text);
}

// A comment with no space after the "@" may be commented-out code, such as "//@compute". It counts
// as a directive only if it has a directive's name or looks like "//@word NAME = VALUE".
bool Parser::IsDirective(const Comment& comment) {
  if (comment.is_block || !comment.text.starts_with('@')) return false;
  std::string_view text = TextOf(comment);
  if (text.empty()) return false;
  const std::string_view name = TakeWord(text);
  const bool assigns = !TakeWord(text).empty() && text.starts_with('=');
  const bool spaced = comment.text.starts_with("@ ") || comment.text.starts_with("@\t");
  const bool is_word =
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  return spaced || FindRule(name) != nullptr || (is_word && assigns);
}

void Parser::RefuseSlips(std::span<const Comment> all_comments, std::string_view source) const {
  std::set<uint32_t> lines;
  for (const Comment& directive : comments_) lines.insert(directive.line);
  for (Comment comment : all_comments) {
    const Position position = {comment.line, comment.column};
    if (IsDirective(comment)) {
      const size_t remark = comment.text.find(kRemark);
      if (remark == std::string_view::npos) continue;
      comment.text.remove_prefix(remark + kRemark.size());
      if (IsDirective(comment) || !FindSlip(comment, {source, /*has_directives=*/true}).empty()) {
        throw Failure(position, "each directive needs a line of its own");
      }
      continue;
    }
    const bool touches = lines.contains(comment.line - 1) || lines.contains(comment.line + 1);
    const std::string_view meant = FindSlip(comment, {source, !lines.empty(), touches});
    if (meant.empty()) continue;
    throw Failure(position,
                  Concat("a directive starts with '//@ ' and its name; write '//@ ", meant,
                         "', or put another '//' before this if it is only a comment"));
  }
}

Directives Parser::Parse() {
  for (; current_ < comments_.size(); ++current_) {
    position_ = {comments_[current_].line, comments_[current_].column};
    try {
      ParseDirective();
    } catch (const UsageError& error) {
      throw Failure(position_, error.what());
    }
  }
  if (!comments_.empty() && directives_.runs.empty() && directives_.goldens.empty() &&
      directives_.diagnostics.empty()) {
    throw Failure(position_, "the file checks nothing: it needs a run, a golden or a diagnostic");
  }
  for (const Variant& variant : directives_.variants) {
    const auto has_it = [&](const Run& run) { return run.IsIn(variant.name); };
    if (std::ranges::none_of(directives_.runs, has_it)) {
      throw Failure(variant.flags.position, "this variant checks nothing: it needs a launch");
    }
  }
  return std::move(directives_);
}

void Parser::ParseDirective() {
  const std::string joined = JoinContinuedLines();
  std::string_view text = joined;
  const std::string_view name = TakeWord(text);
  const Rule* rule = FindRule(name);
  if (rule == nullptr) {
    std::string message = Concat("unknown directive '", name, "'; there are:");
    for (const Rule& known : Rules()) Append(message, ' ', known.name);
    throw UsageError(message);
  }
  if (text.empty() && name != "run") throw UsageError(Concat("nothing follows '", name, '\''));
  (this->*rule->parse)(text);
}

std::string Parser::JoinContinuedLines() {
  std::string text(TextOf(comments_[current_]));
  while (text.ends_with(',') && (text.starts_with("arg") || text.starts_with("expect") ||
                                 text.starts_with("attributes"))) {
    if (++current_ == comments_.size()) throw UsageError("no directive follows the last comma");
    Append(text, ' ', TextOf(comments_[current_]));
  }
  return text;
}

Run& Parser::CurrentRun() {
  if (directives_.runs.empty()) throw UsageError("a 'run' or 'draw' directive must come first");
  return directives_.runs.back();
}

uint32_t Parser::SubjectLine() const {
  uint32_t line = comments_[current_].line;
  for (size_t at = current_;
       at < comments_.size() && comments_[at].line == line && !comments_[at].follows_code; ++at) {
    ++line;
  }
  return line;
}

void Parser::ParseRun(std::string_view text) {
  Run& run = directives_.runs.emplace_back();
  run.position = position_;
  std::vector<std::string> words = host::SplitWords(text);
  if (const std::string name = TakeShader(words); !name.empty()) {
    host::ShaderName shader = host::ShaderName::Parse(name, folder_);
    run.work.path = std::move(shader.path);
    run.entry_point = std::move(shader.entry_point);
  }
  for (const std::string& word : words) {
    const auto [key, numbers] = host::ParseAssignment(word);
    run.work.grid.Set(key, numbers);
  }
}

void Parser::ParseDraw(std::string_view text) {
  std::vector<std::string> words = host::SplitWords(text);
  const std::string vertex = TakeShader(words);
  if (vertex.empty()) throw UsageError("'draw' takes a vertex and then a fragment entry point");
  host::DrawCall draw = host::DrawCall::Of(vertex, TakeShader(words), folder_);
  for (const std::string& word : words) {
    const auto [key, value] = host::ParseAssignment(word);
    draw.Set(key, value);
  }
  directives_.runs.push_back({.position = position_, .work = {.draw = std::move(draw)}});
}

void Parser::ParseKeep(std::string_view text) {
  auto [name, argument] = host::ParseAssignment(text);
  if (!std::ranges::all_of(name, IsWordCharacter)) {
    throw UsageError(
        "'keep' takes NEW = ARGUMENT, and NEW is made of ASCII letters, digits and '_'");
  }
  CurrentRun().kept.push_back({position_, std::move(name), std::move(argument)});
}

void Parser::ParseArg(std::string_view text) {
  auto [name, input] = host::ParseAssignment(text);
  CurrentRun().inputs.push_back({position_, std::move(name), std::move(input)});
}

void Parser::ParseExpect(std::string_view text) {
  const size_t within = text.rfind(kWithin);
  const auto [name, values] = host::ParseAssignment(text.substr(0, within));
  ExpectedValues expected = {.position = position_, .name = name, .text = values};
  if (std::string_view file = values; host::Consume(file, "golden:")) {
    expected.origin = ExpectedValues::Origin::kGolden;
    expected.text = file;
    RequireGoldenFile(expected.text);
  } else if (values == "agreed") {
    expected.origin = ExpectedValues::Origin::kAgreed;
  } else if (!host::IsFileInput(values)) {
    RequireSomeValue(host::ParseValueList(values));
  }
  if (within != std::string_view::npos) {
    expected.tolerance = ParseTolerance(text.substr(within + kWithin.size()));
  }
  CurrentRun().expected.push_back(std::move(expected));
}

void Parser::ParsePrints(std::string_view text) {
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
    text = text.substr(1, text.size() - 2);
  CurrentRun().printed.push_back({position_, std::string(text)});
}

void Parser::ParseOptions(std::string_view text) {
  auto& flags = directives_.runs.empty() ? directives_.flags : CurrentRun().flags;
  flags.push_back({position_, host::SplitWords(text)});
}

void Parser::ParseVariant(std::string_view text) {
  if (!directives_.runs.empty()) throw UsageError("variants must come before the first launch");
  const std::string name(TakeWord(text));
  if (!std::ranges::all_of(name, IsWordCharacter)) {
    throw UsageError("a variant starts with its name, made of ASCII letters, digits and '_'");
  }
  if (std::ranges::count(directives_.variants, name, &Variant::name) != 0) {
    throw UsageError(Concat("there is already a variant called '", name, '\''));
  }
  directives_.variants.push_back({name, {position_, host::SplitWords(text)}});
}

void Parser::ParseOnly(std::string_view text) {
  while (!text.empty()) {
    const std::string& name = CurrentRun().only_variants.emplace_back(TakeWord(text));
    if (std::ranges::count(directives_.variants, name, &Variant::name) == 0) {
      throw UsageError(Concat("no variant is called '", name, '\''));
    }
  }
}

void Parser::ParseRequires(std::string_view text) {
  while (!text.empty()) directives_.required_features.Add(host::ParseFeature(TakeWord(text)));
}

void Parser::ParseSkip(std::string_view text) {
  const std::string driver(TakeWord(text));
  if (runtime::FindDriver(driver) == nullptr) {
    throw UsageError(Concat("unknown driver '", driver, '\''));
  }
  if (text.empty()) throw UsageError("a reason must follow the driver's name");
  directives_.skipped_drivers[driver] = text;
}

void Parser::ParseGolden(std::string_view text) {
  while (!text.empty()) {
    const Target target = host::ParseTarget(TakeWord(text));
    if (target == Target::kSpirv) throw UsageError("a golden is text; say 'spvasm' for SPIR-V");
    std::erase(directives_.goldens, target);
    directives_.goldens.push_back(target);
  }
}

void Parser::ParseSpirv(std::string_view text) {
  if (!directives_.modules.words.empty()) throw UsageError("a file has only one 'spirv' directive");
  directives_.modules = {position_, host::SplitWords(text)};
  if (directives_.modules.words.size() > 2) {
    throw UsageError("'spirv' takes one file, or a vertex stage's and then a fragment stage's");
  }
}

}  // namespace

bool Input::TakesPrevious() const {
  return text.starts_with("previous") ||
         (text.starts_with("texture:") && text.find(kPreviousParts) < text.find('@'));
}

bool Run::IsIn(const std::string& variant) const {
  return only_variants.empty() || std::ranges::count(only_variants, variant) != 0;
}

std::string Failure::Format(const std::string& file) const {
  return refract::Format(
      {.message = what(), .file = file, .line = position_.line, .column = position_.column});
}

std::vector<std::string> FindDataFiles(const Source& source) {
  std::vector<std::string> files;
  for (const Comment& comment : FindComments(source)) {
    if (!comment.text.starts_with('@')) continue;
    const std::string_view text = TextOf(comment);
    const size_t end = text.starts_with("expect") ? text.rfind(kWithin) : std::string_view::npos;
    if (auto file = host::FileOfInput(host::Trim(text.substr(0, end)))) files.push_back(*file);
  }
  return files;
}

Directives ParseDirectives(const Source& source) {
  if (IsUtf16(source.text)) throw Failure({}, std::string(kUtf16Message));
  return Parser(source).Parse();
}

}  // namespace refract::expect
