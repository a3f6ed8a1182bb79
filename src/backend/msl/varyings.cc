#include "backend/msl/varyings.h"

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

class VaryingBinder {
 public:
  VaryingBinder(text::Context& context, const ir::EntryPoint& entry_point)
      : context_(context), module_(context.module), entry_point_(entry_point) {}

  struct Record {
    std::string_view type, variable;  // Empty if there are no such varyings.
  };

  Record DefineRecord(Space space, std::string_view name) {
    std::vector<ir::GlobalId> globals;
    for (const ir::GlobalId id : context_.summaries[entry_point_.function].globals) {
      if (module_.types[module_[id].type].space == space) globals.push_back(id);
    }
    if (globals.empty()) return {};
    const Record record = {NameRecord(name), context_.scope.ClaimOwn(name)};

    const text::NameScope::Block members(context_.scope);
    std::string body;
    for (const ir::GlobalId id : globals) {
      const ir::Global& global = module_[id];
      const ir::TypeId type_id = module_.types.Pointee(global.type);
      const ir::Type type = module_.types[type_id];
      const std::string_view member = context_.scope.ClaimForMember(global.name, "value");
      Append(body, "  ", context_.types.NameOf(type.is_array() ? type.element : type_id), ' ',
             member, ' ', Attributes(global, entry_point_.stage, space),
             type.is_array() ? Concat(" [", type.count, ']') : "", ";\n");
      context_.globals[id].text = context_.types.Intern(Concat(record.variable, '.', member));
      if (context_.types.IsWrapped(type_id)) wrapped_array_ = id;
    }
    context_.types.DefineRecord("struct", record.type, body);
    return record;
  }

  // Metal needs clip distances to be a plain C array. If the code uses that array type wrapped in a
  // struct, it writes to a local variable, which is copied to the output at each exit.
  void CopyWrappedArrayAtExit(text::Frame& frame) {
    if (!wrapped_array_) return;
    const ir::TypeId type = module_.types.Pointee(module_[wrapped_array_].type);
    const std::string_view copy = context_.scope.Claim(module_[wrapped_array_].name, "distances");
    const std::string_view member = std::exchange(context_.globals[wrapped_array_].text, copy);
    frame.prologue.push_back(Concat(context_.types.NameOf(type), ' ', copy, " = {};"));
    for (uint32_t index = 0; index < module_.types[type].count; ++index) {
      frame.exit.push_back(Concat(member, '[', index, "] = ", copy, ".at[", index, "];"));
    }
  }

 private:
  // Returns a name for the struct that no other struct has. The scope alone cannot ensure that: it
  // forgets the name after this function, and two entry points' names may be printed alike.
  std::string_view NameRecord(std::string_view role) {
    std::string_view name =
        context_.scope.ClaimOwn(Concat(module_.names[entry_point_.name], '_', role));
    while (!context_.types.IsNew(name)) {
      name = context_.scope.ClaimOwn(Concat("stage", entry_point_.function.index(), '_', role));
    }
    return name;
  }

  text::Context& context_;
  ir::Module& module_;
  const ir::EntryPoint& entry_point_;
  ir::GlobalId wrapped_array_;
};

}  // namespace

void BindVaryings(text::Context& context, const ir::EntryPoint& entry_point, text::Frame& frame) {
  VaryingBinder binder(context, entry_point);
  const VaryingBinder::Record input = binder.DefineRecord(Space::kInput, "in");
  const VaryingBinder::Record output = binder.DefineRecord(Space::kOutput, "out");
  frame.head = Concat(entry_point.stage == Stage::kVertex ? "vertex " : "fragment ",
                      output.type.empty() ? "void" : output.type, ' ');
  if (!input.type.empty()) {
    frame.parameters.push_back(Concat(input.type, ' ', input.variable, " [[stage_in]]"));
  }
  if (output.type.empty()) return;
  frame.prologue.push_back(Concat(output.type, ' ', output.variable, " = {};"));
  binder.CopyWrappedArrayAtExit(frame);
  frame.exit.push_back(Concat("return ", output.variable, ';'));
}

}  // namespace refract::msl
