#include "frontend/opencl/emit/launch_shape.h"

#include <array>

namespace refract::opencl {
namespace {

ir::GlobalId DeclarePart(ir::Module& module, Span span) {
  const TypeId lanes = module.types.Vector(ir::kU32, 4);
  const TypeId part = module.types.NaturalStruct(module.names.InternOwn("LaunchPart"),
                                                 {{module.names.Intern("first_workgroup"), lanes},
                                                  {module.names.Intern("enqueued_size"), lanes},
                                                  {module.names.Intern("global_size"), lanes}});
  const ir::Global variable = {.name = module.names.InternOwn("launch_part"),
                               .span = span,
                               .type = module.types.Pointer(ir::Space::kPrivate, part)};
  return AddHiddenVariable(module, variable, {.role = ir::Role::kLaunchPart});
}

}  // namespace

Value LaunchShape::Read(Builder& builder, Field field) {
  if (!part_) part_ = DeclarePart(builder.module(), builder.span());
  const Value lanes = builder.Extract(builder.Load(part_), static_cast<uint32_t>(field));
  return builder.Swizzle(lanes, std::array{0U, 1U, 2U});
}

Value LaunchShape::Read(Builder& builder, Op op) {
  if (!is_in_parts_) return builder.Emit(op);
  if (op == Op::kWorkgroupCount) {
    const Value size = GlobalSize(builder);
    const Value last = builder.Emit(Op::kSub, {size, builder.Like(size, 1)});
    const Value last_group = builder.Emit(Op::kDiv, {last, EnqueuedLocalSize(builder)});
    return builder.Emit(Op::kAdd, {last_group, builder.Like(size, 1)});
  }
  const Value in_part = builder.Emit(op);
  if (op != Op::kWorkgroupId && op != Op::kGlobalId && op != Op::kOffsetGlobalId) return in_part;
  Value before = Read(builder, Field::kFirstWorkgroup);
  if (op != Op::kWorkgroupId) before = builder.Emit(Op::kMul, {before, EnqueuedLocalSize(builder)});
  return builder.Emit(Op::kAdd, {in_part, before});
}

Value LaunchShape::EnqueuedLocalSize(Builder& builder) {
  return is_in_parts_ ? Read(builder, Field::kEnqueuedSize) : builder.Emit(Op::kWorkgroupSize);
}

Value LaunchShape::GlobalSize(Builder& builder) {
  return is_in_parts_ ? Read(builder, Field::kGlobalSize) : Value();
}

}  // namespace refract::opencl
