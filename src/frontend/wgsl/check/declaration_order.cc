#include "frontend/wgsl/check/declaration_order.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace refract::wgsl {
namespace {

enum class Progress : uint8_t { kUnseen, kOnPath, kListed };

struct Step {
  DeclarationId declaration;
  uint32_t mentions_followed = 0;
};

void FillModuleScope(Context& context) {
  for (uint32_t i = 0; i < context.ast.declarations.size(); ++i) {
    const Declaration& declaration = context.ast[DeclarationId(i)];
    if (!declaration.name) continue;
    DeclarationId& known = context.module_scope[declaration.name];
    if (known) {
      context.diagnostics.Error(DiagnosticCode::kDuplicateName, declaration.span,
                                context.Quote(declaration.name) + " is already declared");
      context.diagnostics.Note(context.ast[known].span, "it was first declared here");
    } else {
      known = DeclarationId(i);
    }
  }
}

// Reports the cycle that closes because the last declaration on `path` mentions `start`.
void ReportCycle(Context& context, std::span<const Step> path, DeclarationId start) {
  constexpr size_t kMostNotes = 16;
  const Ast& ast = context.ast;
  const bool is_function = ast[start].kind == DeclarationKind::kFunction;
  context.diagnostics.Error(ast[start].span,
                            Concat(context.Quote(ast[start].name), " depends on itself",
                                   is_function ? ", and WGSL has no recursion" : ""));
  while (path.front().declaration != start) path = path.subspan(1);
  for (const Step& step : path.first(std::min(path.size(), kMostNotes))) {
    const Declaration& user = ast[step.declaration];
    const Mention& mention = ast[user.mentions][step.mentions_followed - 1];
    context.diagnostics.Note(mention.span, Concat(context.Quote(user.name), " uses ",
                                                  context.Quote(mention.name), " here"));
  }
}

}  // namespace

std::vector<DeclarationId> OrderDeclarations(Context& context) {
  FillModuleScope(context);
  const Ast& ast = context.ast;
  std::vector<DeclarationId> order;
  order.reserve(ast.declarations.size());
  IdMap<DeclarationId, Progress> progress(ast.declarations.size());
  std::vector<Step> path;
  const auto visit = [&](DeclarationId id) {
    if (progress[id] == Progress::kOnPath) ReportCycle(context, path, id);
    if (progress[id] != Progress::kUnseen) return;
    progress[id] = Progress::kOnPath;
    path.push_back({id});
  };
  for (uint32_t root = 0; root < ast.declarations.size(); ++root) {
    visit(DeclarationId(root));
    while (!path.empty()) {
      Step& step = path.back();
      const std::span<const Mention> mentions = ast[ast[step.declaration].mentions];
      if (step.mentions_followed == mentions.size()) {
        progress[step.declaration] = Progress::kListed;
        order.push_back(step.declaration);
        path.pop_back();
      } else if (const DeclarationId used =
                     context.module_scope.Get(mentions[step.mentions_followed++].name)) {
        visit(used);
      }
    }
  }
  return order;
}

}  // namespace refract::wgsl
