#include "backend/msl/reserved_names.h"

namespace refract::msl {
namespace {

constexpr std::string_view kKeywords =
    "alignas alignof and and_eq as_type assert bitand bitor catch char16_t char32_t class "
    "co_await co_return co_yield coherent compl concept const_cast consteval constexpr constinit "
    "decltype delete device dynamic_cast explicit export fragment friend metal mutable namespace "
    "new noexcept not not_eq nullptr nullptr_t object_data offsetof operator or or_eq private "
    "protected public ray_data reinterpret_cast requires static_assert static_cast template this "
    "thread thread_local threadgroup threadgroup_imageblock throw try typeid typename using "
    "vertex virtual wchar_t xor xor_eq MAXBFLOAT MAXHALF ";

// Names of Metal's library that the output must not hide, since it uses them or a reader expects
// them. The list need not be complete: envelope.h says how all other clashes are ruled out.
constexpr std::string_view kLibrary =
    "absdiff access addsat address array array_ref atomic atomic_thread_fence bias border_color "
    "command_buffer compare_func component compute_command conditional coord depth2d depth2d_array "
    "depth2d_ms depth2d_ms_array depthcube depthcube_array determinant dfdx dfdy discard_fragment "
    "distance_squared divide enable_if extract_bits faceforward fast filter fmax3 fmedian3 fmin3 "
    "function_handle fwidth get_num_samples get_sample_position gradient2d gradient3d gradientcube "
    "imageblock insert_bits interpolant interpolation is_function_constant_defined is_null_texture "
    "is_same length_squared level lod_clamp mag_filter madhi madsat make_filled_simdgroup_matrix "
    "make_uniform matrix max3 "
    "max_anisotropy median3 mem_flags mesh min3 min_filter min_lod_clamp mip_filter mulhi "
    "numeric_limits os_log packed_vec patch_control_point precise primitive_type r_address "
    "raytracing reflect refract render_command reverse_bits s_address sampler saturate simd "
    "simdgroup_barrier simdgroup_float8x8 simdgroup_half8x8 simdgroup_load simdgroup_matrix "
    "simdgroup_multiply simdgroup_multiply_accumulate simdgroup_store sparse_color subsat "
    "t_address tensor texture1d "
    "texture1d_array texture2d texture2d_array texture2d_ms texture2d_ms_array texture3d "
    "texture_buffer texturecube texturecube_array thread_scope threadgroup_barrier topology "
    "transpose uniform vec visible_function_table ";

constexpr std::string_view kPrefixes =
    "memory_coherence metal_fp pack_float_to_ pack_half_to_ quad_active_ quad_all quad_and "
    "quad_any quad_ballot quad_broadcast quad_is_ quad_max quad_min quad_or quad_prefix_ "
    "quad_product quad_shuffle quad_sum quad_vote quad_xor simd_ thread_scope_ unpack_snorm "
    "unpack_unorm BFLT_ METAL_ TARGET_OS_ ";

}  // namespace

text::Reservation ReservationOf(std::string_view name) {
  return text::ReservationAmong<kPrefixes, kKeywords, kLibrary>(name);
}

}  // namespace refract::msl
