// Parts of Apple's library that the stand-in declares and does not define. After `using namespace
// metal`, a program's own global of such a name is ambiguous, here as on a Mac.
#pragma once

namespace metal {

#define __METAL_TEMPLATE(name) \
  template <class...>          \
  struct name;
#define __METAL_TRANSFORM(name) __METAL_TEMPLATE(name) __METAL_TEMPLATE(name##_t)
#define __METAL_PREDICATE(name) __METAL_TEMPLATE(name) __METAL_TEMPLATE(name##_v)

__METAL_TRANSFORM(make_scalar)
__METAL_TRANSFORM(remove_uniform)
__METAL_TRANSFORM(remove_volatile)
__METAL_TRANSFORM(underlying_type)

__METAL_PREDICATE(conjunction)
__METAL_PREDICATE(disjunction)
__METAL_PREDICATE(is_class)
__METAL_PREDICATE(is_color_texture_channel)
__METAL_PREDICATE(is_depth_texture_channel)
__METAL_PREDICATE(is_enum)
__METAL_PREDICATE(is_metal_buffer_pointee)
__METAL_PREDICATE(is_scalar)
__METAL_PREDICATE(is_uniform)
__METAL_PREDICATE(is_vector)

__METAL_TEMPLATE(initializer_list)
__METAL_TEMPLATE(integer_sequence)
__METAL_TEMPLATE(make_array_ref)
__METAL_TEMPLATE(make_integer_sequence)
__METAL_TEMPLATE(minus)
__METAL_TEMPLATE(multiplies)
__METAL_TEMPLATE(plus)
__METAL_TEMPLATE(vec_elements)

#undef __METAL_PREDICATE
#undef __METAL_TRANSFORM
#undef __METAL_TEMPLATE

struct MTLDispatchThreadgroupsIndirectArguments;
struct MTLDrawIndexedPrimitivesIndirectArguments;
struct MTLDrawPatchIndirectArguments;
struct MTLDrawPrimitivesIndirectArguments;
struct float_denorm_style;
struct float_round_style;
struct fnv_hash_32;

}  // namespace metal
