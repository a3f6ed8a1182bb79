#include "frontend/wgsl/check/structs.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "base/numbers.h"
#include "frontend/wgsl/check/attributes.h"
#include "frontend/wgsl/check/stage_io.h"
#include "frontend/wgsl/check/type_specifiers.h"

namespace refract::wgsl {
namespace {

TypeId CheckMemberType(Context& context, const Variable& member, bool is_last) {
  const TypeId type = CheckType(context, member.type);
  const Traits traits = context.rules[type];
  const Span span = context.ast[member.type].span;
  if (!traits.plain) context.Fail(span, "a struct cannot hold ", context.Quote(type));
  if (context.types[type].is_runtime_array()) {
    if (!is_last) context.Fail(span, "only a struct's last member can be a runtime-sized array");
  } else if (!traits.size_is_constant()) {
    context.Fail(span, "a struct cannot hold ", context.Quote(type),
                 ", whose size is not constant");
  }
  return type;
}

uint64_t CheckAlignment(Context& context, const Variable& member, TypeId type) {
  const uint32_t natural = context.types[type].alignment;
  const auto align = CheckIntegerAttribute(context, member.attributes, AttributeKind::kAlign);
  if (!align) return natural;
  if (!std::has_single_bit(align->number))
    context.Fail(align->span, "@align must be a power of two");
  if (align->number < natural) {
    context.Fail(align->span, "@align must be at least ", natural, ", the alignment of ",
                 context.Quote(type));
  }
  return align->number;
}

uint64_t CheckSize(Context& context, const Variable& member, TypeId type) {
  const uint32_t natural = context.types[type].size;
  const auto size = CheckIntegerAttribute(context, member.attributes, AttributeKind::kSize);
  if (!size) return natural;
  if (context.types[type].is_runtime_array()) {
    context.Fail(size->span, "@size cannot be applied to a runtime-sized array");
  }
  if (size->number < natural) {
    context.Fail(size->span, "@size must be at least ", natural, ", the size of ",
                 context.Quote(type));
  }
  return size->number;
}

}  // namespace

TypeId CheckStruct(Context& context, const Declaration& declaration) {
  context.RequireWithin(declaration.members.count, wgsl_limits::kMaxMembers,
                        "this struct has more members", declaration.span);
  std::vector<ir::Member> members;
  members.reserve(declaration.members.count);
  std::vector<StageDatum> stage_data;
  uint64_t size = 0;
  uint64_t alignment = 1;
  uint32_t depth = 0;
  bool is_valid = true;
  for (const VariableId id : context.ast[declaration.members]) {
    const Variable& member = context.ast[id];
    is_valid &= context.Attempt([&] {
      const TypeId type =
          CheckMemberType(context, member, id == context.ast[declaration.members].back());
      const uint64_t member_alignment = CheckAlignment(context, member, type);
      const uint64_t offset = RoundUp(size, member_alignment);
      size = offset + CheckSize(context, member, type);
      alignment = std::max(alignment, member_alignment);
      depth = std::max(depth, context.rules[type].depth);
      members.push_back({member.name, type, static_cast<uint32_t>(offset)});
      if (member.attributes.count != 0)
        stage_data.push_back(CheckStageDatum(context, member, type));
    });
  }
  if (!is_valid) throw CheckError();
  CheckLocations(context, stage_data);
  size = RoundUp(size, alignment);
  CheckTypeLimits(context, size, depth + 1, declaration.span);
  const TypeId type = context.types.DeclareStruct(declaration.name, declaration.span);
  context.types.DefineStruct(type, std::move(members), size, alignment);
  return type;
}

}  // namespace refract::wgsl
