#include "backend/msl/dialect.h"

#include <array>
#include <utility>
#include "backend/msl/limits.h"

#include "base/concat.h"

namespace refract::msl {
namespace {

using ir::OutputRole;

std::string InterpolationAttribute(const ir::Varying& varying) {
  constexpr auto kSamplings = std::to_array<std::string_view>({"center", "centroid", "sample"});
  if (varying.interpolation == ir::Interpolation::kFlat) return " [[flat]]";
  const bool linear = varying.interpolation == ir::Interpolation::kLinear;
  if (!linear && varying.sampling == ir::Sampling::kCenter) return "";
  return Concat(" [[", kSamplings[static_cast<size_t>(varying.sampling)], linear ? "_no" : "",
                "_perspective]]");
}

std::string NumberedAttribute(const ir::Global& global, std::string_view name, uint32_t count) {
  if (global.varying.location >= count) {
    Refuse(DiagnosticCode::kLimit, global.span, "location ", global.varying.location,
           " is past the ", count, ' ', name, " slots that Metal has");
  }
  return Concat("[[", name, '(', global.varying.location, ")]]");
}

std::string LocationAttributes(const ir::Global& global, Stage stage, Space space) {
  const ir::Varying& varying = global.varying;
  if (stage == Stage::kVertex && space == Space::kInput) {
    return NumberedAttribute(global, "attribute", kMaxVertexAttributes);
  }
  if (stage == Stage::kFragment && space == Space::kOutput) {
    return Concat(NumberedAttribute(global, "color", kMaxColorAttachments),
                  varying.blend_source ? Concat(" [[index(", *varying.blend_source, ")]]") : "");
  }
  // Metal matches a vertex output with a fragment input by this name.
  return Concat("[[user(location", varying.location, ")]]",
                space == Space::kInput ? InterpolationAttribute(varying) : "");
}

std::string Attributes(const ir::Global& global, Stage stage, Space space) {
  switch (global.varying.role) {
    case OutputRole::kLocation:
      return LocationAttributes(global, stage, space);
    case OutputRole::kPosition:
      return global.varying.invariant ? "[[position]] [[invariant]]" : "[[position]]";
    case OutputRole::kClipDistances:
      return "[[clip_distance]]";
    case OutputRole::kDepth:
      return "[[depth(any)]]";
    case OutputRole::kDepthLess:
      return "[[depth(less)]]";
    case OutputRole::kDepthGreater:
      return "[[depth(greater)]]";
    case OutputRole::kSampleMask:
      return "[[sample_mask]]";
    case OutputRole::kPointSize:
      return "[[point_size]]";
  }
  InternalError("unknown output role");
}

// Returns a name for the struct that no other struct has. The scope alone cannot ensure that: it
// forgets the name after this function, and two entry points' names may be printed alike.
std::string_view NameRecord(text::Context& context, const ir::EntryPoint& entry,
                            std::string_view role) {
  std::string_view name =
      context.scope.ClaimOwn(Concat(context.module.names[entry.name], '_', role));
  while (!context.types.IsNew(name)) {
    name = context.scope.ClaimOwn(Concat("stage", entry.function.index(), '_', role));
  }
  return name;
}

// The struct of an entry point's inputs, or of its outputs.
struct Record {
  std::string_view type, variable;  // Empty if there are no such varyings.
  ir::GlobalId wrapped_array;
};

Record DefineRecord(text::Context& context, const ir::EntryPoint& entry, Space space) {
  const ir::Module& module = context.module;
  std::vector<ir::GlobalId> globals = context.summaries[entry.function].globals;
  std::erase_if(globals,
                [&](ir::GlobalId id) { return module.types[module[id].type].space != space; });
  if (globals.empty()) return {};
  const std::string_view role = space == Space::kInput ? "in" : "out";
  Record record = {NameRecord(context, entry, role), context.scope.ClaimOwn(role)};

  const text::NameScope::Block members(context.scope);
  std::string body;
  for (const ir::GlobalId id : globals) {
    const ir::Global& global = module[id];
    const ir::TypeId type_id = module.types.Pointee(global.type);
    const ir::Type type = module.types[type_id];
    const std::string_view member = context.scope.ClaimForMember(global.name, "value");
    Append(body, "  ", context.types.NameOf(type.is_array() ? type.element : type_id), ' ', member,
           ' ', Attributes(global, entry.stage, space),
           type.is_array() ? Concat(" [", type.count, ']') : "", ";\n");
    context.globals[id].text = context.types.Intern(Concat(record.variable, '.', member));
    if (context.types.IsWrapped(type_id)) record.wrapped_array = id;
  }
  context.types.DefineRecord("struct", record.type, body);
  return record;
}

}  // namespace

// Gathers a vertex or fragment function's inputs in a [[stage_in]] struct, and its outputs in the
// struct that it returns. Sets the frame's head, which is the text before the function's name.
void Dialect::BindVaryings(const ir::EntryPoint& entry_point) {
  const Record input = DefineRecord(context_, entry_point, Space::kInput);
  const Record output = DefineRecord(context_, entry_point, Space::kOutput);
  frame_.head = Concat(entry_point.stage == Stage::kVertex ? "vertex " : "fragment ",
                       output.type.empty() ? "void" : output.type, ' ');
  if (!input.type.empty()) {
    frame_.parameters.push_back(Concat(input.type, ' ', input.variable, " [[stage_in]]"));
  }
  if (output.type.empty()) return;
  frame_.prologue.push_back(Concat(output.type, ' ', output.variable, " = {};"));
  if (output.wrapped_array) CopyAtExit(output.wrapped_array);
  frame_.exit.push_back(Concat("return ", output.variable, ';'));
}

// Metal needs clip distances to be a plain C array. If the code uses that array type wrapped in a
// struct, it writes to a local variable, which is copied to the output at each exit.
void Dialect::CopyAtExit(ir::GlobalId array) {
  const ir::TypeId type = types().Pointee(module()[array].type);
  const std::string_view copy = context_.scope.Claim(module()[array].name, "distances");
  const std::string_view member = std::exchange(context_.globals[array].text, copy);
  frame_.prologue.push_back(Concat(NameOf(type), ' ', copy, " = {};"));
  for (uint32_t index = 0; index < types()[type].count; ++index) {
    frame_.exit.push_back(Concat(member, '[', index, "] = ", copy, ".at[", index, "];"));
  }
}

}  // namespace refract::msl
