// Tests every pass that a pipeline lists, with the files in the folder that has the pass's name
// (see support/pass_files.h). A file can begin with these two lines:
//
//   // FLAGS: --bind 0:1=2:3                  The options, as the command's flags.
//   // THEN: fold_constants remove_dead_code  Passes that run afterwards, to tidy the output.
#include "ir/pass.h"

#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/kernels/read_launch_from_variables.h"
#include "backend/text/passes/name_constants.h"
#include "backend/text/passes/outline_expansions.h"
#include "base/concat.h"
#include "base/diagnostics.h"
#include "passes/legalize/expand_ops.h"
#include "passes/optimize/strip_names.h"
#include "passes/pointers/resolve_pointers.h"
#include "pipelines.h"
#include "support/pass_files.h"
#include "tools/refract/command_line.h"

namespace refract::test {
namespace {

// A target that has only the ops with no expansion, and an unsigned remainder.
bool IsNativeOnSmallTarget(ir::Op op, const ir::Type& type) {
  return op == ir::Op::kRem && type.of_unsigned();
}

bool IsDivision(ir::Op op, const ir::Type& /*type*/) { return op == ir::Op::kDiv; }

// IR text cannot say where the source named a constant. Each global therefore stands for a constant
// that the source named at every instruction of the first function.
void NameGlobalsAsConstants(ir::Module& module) {
  const ir::Function& function = module[module.functions[0]];
  for (const ir::GlobalId id : std::exchange(module.globals, {})) {
    for (const ir::InstId inst : function.AllInsts()) {
      module.constant_uses.push_back(
          {function.span_of(inst), module[id].name, module[id].initializer});
    }
  }
  text::NameConstants(module);
}

void ResolvePointers(ir::Module& module, const passes::PointerOptions& options) {
  passes::PointerResolver(module, options).Rewrite();
}

// These run a pass that no pipeline lists, or a part of one, or one with settings that no flag
// gives.
constexpr ir::Pass kStandIns[] = {
    passes::kExpandOps<IsNativeOnSmallTarget>,
    passes::kStripNames,
    text::kOutlineExpansions<IsDivision>,
    {"name_constants", NameGlobalsAsConstants},
    {"read_launch_from_variables",
     +[](ir::Module& module) {
       kernels::ReadLaunchFromVariables(module, {.split_launches = true});
     }},
    {"resolve_pointers", +[](ir::Module& module) { ResolvePointers(module, {}); }},
    {"resolve_pointers_past_budget",
     +[](ir::Module& module) { ResolvePointers(module, {.budget = 0}); }},
    {"resolve_pointers_to_words",
     +[](ir::Module& module) { ResolvePointers(module, {.features = {}}); }},
};

std::map<std::string_view, ir::Pass> PassesByName() {
  std::map<std::string_view, ir::Pass> passes;
  for (const ir::Pass& pass : kStandIns) passes.emplace(pass.name, pass);
  for (const ir::Pipeline* pipeline : AllPipelines()) {
    for (const ir::Step& step : pipeline->steps) passes.emplace(step.pass.name, step.pass);
  }
  return passes;
}

std::vector<std::string> WordsAfter(std::string_view directive, std::string_view text) {
  const std::string prefix = Concat("// ", directive, ": ");
  const size_t start = text.find(prefix);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + prefix.size());
  std::istringstream line(std::string(text.substr(0, text.find('\n'))));
  return {std::istream_iterator<std::string>(line), {}};
}

// The module claims every property that the pass can take, so the pass is never skipped. Its
// contract is then checked against the module, both before and after it runs.
void RunChecked(const ir::Pass& pass, ir::Module& module, const Options& options,
                SourceSet& sources) {
  module.properties = ~pass.needs_no;
  ir::CheckValid(module, "the test's input");
  Diagnostics diagnostics(sources);
  ir::Run(pass, module, options, diagnostics);
  if (diagnostics.has_errors()) Refuse({}, diagnostics.Take()[0].message);
  ir::CheckValid(module, pass.name);
}

std::vector<PassFiles> RegisterFolders() {
  std::vector<PassFiles> folders;
  for (const auto& [name, pass] : PassesByName()) {
    folders.emplace_back(std::string(name), [pass = pass](const PassInput& input) {
      Options options;
      tool::ApplyFlags(WordsAfter("FLAGS", input.text), options);
      RunChecked(pass, input.module, options, input.sources);
      for (const std::string& next : WordsAfter("THEN", input.text)) {
        RunChecked(PassesByName().at(next), input.module, options, input.sources);
      }
    });
  }
  return folders;
}

const std::vector<PassFiles> kFolders = RegisterFolders();

}  // namespace
}  // namespace refract::test
