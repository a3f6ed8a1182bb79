#include <algorithm>

#include "backend/wgsl/dialect.h"
#include "backend/wgsl/uniform_layout.h"
#include "ir/queries.h"
#include "ir/type_parts.h"
#include "passes/legalize/flatten_workgroups.h"

namespace refract::wgsl_writer {
namespace {

using enum text::Declaration::Role;

}  // namespace

Dialect::Dialect(text::Context& context, const Signatures& signatures, bool splits_video)
    : Printer(context),
      signatures_(signatures),
      splits_video_(splits_video),
      uses_(ir::CallGraph(context.module).OfEntryPoints()),
      extensions_(signatures.extensions) {
  for (const ir::Override& override : module().overrides) {
    // One that has lost its name has been replaced by its value.
    override_names_.push_back(override.name ? context_.scope.Claim(override.name, {}) : "");
  }
  for (const GlobalId id : module().globals) {
    const ir::Type pointer = types()[module()[id].type];
    if (module()[id].binding || pointer.space == Space::kImmediate) {
      AddWithParts(types(), pointer.element, is_shared_with_host_);
    }
  }
}

// The source's own filters have been applied, and the other languages have no such rules. So the
// output turns off those rules of the uniformity analysis that its code could break.
std::string Dialect::Directives() {
  if (!ir::MayUse(module(), {Op::kIf, Op::kSwitch, Op::kLoop})) {
    silenced_rules_.erase("derivative_uniformity");
  }
  std::string lines;
  for (const std::string_view name : extensions_) Append(lines, "enable ", name, ";\n");
  for (const std::string_view name : language_extensions_) Append(lines, "requires ", name, ";\n");
  for (const std::string_view rule : silenced_rules_)
    Append(lines, "diagnostic(off, ", rule, ");\n");
  return lines;
}

void Dialect::EnableSubgroups() {
  context_.types.Require(Feature::kSubgroups, "a subgroup operation");
  extensions_.insert("subgroups");
}

bool Dialect::Declare(std::string& out, const text::Declaration& declaration) {
  if (declaration.role == kValue) {
    Append(out, "let ", declaration.name);
    return true;
  }
  const Span user = context_.types.span();
  std::string keyword = declaration.role == kParameter ? "" : "var ";
  if (declaration.global) {
    const ir::Global& global = module()[declaration.global];
    if (global.span) context_.types.set_span(global.span);
    keyword = KeywordFor(global);
  }
  const std::string_view type = NameOf(declaration.type);
  context_.types.set_span(user);
  Append(out, keyword, declaration.name, ": ", type);
  return true;
}

std::string Dialect::KeywordFor(const ir::Global& global) {
  const ir::Type pointer = types()[global.type];
  const std::string binding = global.binding ? Concat("@group(", global.binding->group,
                                                      ") @binding(", global.binding->binding, ") ")
                                             : "";
  switch (pointer.space) {
    case Space::kHandle:
      return binding + "var ";
    case Space::kConstant:
      return module().IsSymbolic(global.initializer) ? "var<private> " : "const ";
    case Space::kStorage:
      return binding + (pointer.access == ir::Access::kRead ? "var<storage, read> "
                                                            : "var<storage, read_write> ");
    case Space::kUniform:
      if (NeedsStandardLayout(types(), pointer.element)) {
        language_extensions_.insert("uniform_buffer_standard_layout");
      }
      break;
    case Space::kImmediate:
      language_extensions_.insert("immediate_address_space");
      break;
    default:
      break;
  }
  return Concat(binding, "var<", ir::SpaceName(pointer.space), "> ");
}

// A host may set an override that no code reads, so all of them are declared.
void Dialect::DeclareOverrides() {
  std::string lines;
  for (uint32_t index = 0; index < module().overrides.size(); ++index) {
    const ir::Override& override = module().overrides[index];
    if (!override.name) continue;
    context_.types.set_span(override.span);
    if (override.id) Append(lines, "@id(", *override.id, ") ");
    lines += Text("override ", override_names_[index], ": ", override.type);
    lines += override.initializer ? Text(" = ", override.initializer, ";\n") : ";\n";
  }
  if (!lines.empty()) context_.variables.insert(0, lines + '\n');
}

std::string Dialect::AttributesOf(const ir::EntryPoint& entry_point) {
  if (entry_point.stage != Stage::kCompute) {
    return entry_point.stage == Stage::kVertex ? "@vertex" : "@fragment";
  }
  const auto& sides = entry_point.workgroup_size;
  size_t count = sides.size();
  while (count > 1 && module().IntegerOf(sides[count - 1]) == 1) --count;
  const auto number = [&](Value value) {
    return module().IsKnown(value) ? Concat(*module().IntegerOf(value)) : Text(value);
  };
  std::string attributes = "@compute @workgroup_size(";
  const bool multiplies = count > 1 && passes::HasFlatWorkgroups(module());
  for (size_t axis = 0; axis < count; ++axis) {
    const std::string side = number(sides[axis]);
    if (axis != 0) attributes += multiplies ? " * " : ", ";
    attributes += multiplies && module().IsSymbolic(sides[axis]) ? Concat('(', side, ')') : side;
  }
  if (!entry_point.subgroup_size) return attributes + ')';
  EnableSubgroups();
  extensions_.insert("subgroup_size_control");
  return Concat(attributes, ") @subgroup_size(", number(entry_point.subgroup_size), ')');
}

text::Frame Dialect::BindEntryPoint(const ir::EntryPoint& entry_point) {
  if (!std::exchange(has_declared_overrides_, true)) DeclareOverrides();
  context_.types.set_span(function().span);
  const Signature signature = signatures_.entry_points.Get(entry_point.function);
  text::Frame frame = {.head = AttributesOf(entry_point) + "\nfn "};
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    frame.parameters.push_back(signature.parameters[index] +
                               DeclareParameter(function().parameters[index]));
  }
  for (const auto& [op, parameter] : signature.built_ins)
    context_.invocation(op) = context_.locals[parameter];
  if (entry_point.is_kernel) {
    context_.invocation(Op::kWorkgroupSize) =
        context_.types.Intern(Text("vec3u(", Values(entry_point.workgroup_size), ')'));
  }
  if (function().result_type != ir::kVoid) {
    frame.tail = Concat(" -> ", signature.result, NameOf(function().result_type));
  }
  if (extensions_.contains("subgroups")) EnableSubgroups();
  if (function().MayUse({Op::kSubgroupId, Op::kSubgroupCount}) ||
      context_.summaries[entry_point.function].invocation_ops.Overlaps(
          {Op::kSubgroupId, Op::kSubgroupCount})) {
    language_extensions_.insert("subgroup_id");
  }

  if (entry_point.is_kernel) return frame;  // Only the arguments that it uses have slots.

  // An automatic pipeline layout has only the resources that the code mentions. It must stay as the
  // source's, even if the uses of a resource have gone.
  const std::vector<GlobalId>& used = uses_[&entry_point - module().entry_points.data()].globals;
  for (const ir::Argument& argument : entry_point.arguments) {
    if (std::binary_search(used.begin(), used.end(), argument.value.global())) continue;
    std::string mention = Text(argument.value);
    if (TypeInfo(argument.value).space == Space::kHandle)
      mention.erase(0, 1);  // It has no address.
    frame.prologue.push_back(Concat("_ = ", mention, ';'));
  }
  return frame;
}

}  // namespace refract::wgsl_writer
