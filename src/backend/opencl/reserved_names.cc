#include "backend/opencl/reserved_names.h"

namespace refract::opencl {
namespace {

constexpr std::string_view kKeywords =
    "atomic_intptr_t atomic_ptrdiff_t atomic_size_t atomic_uintptr_t clk_event_t "
    "clk_profiling_info complex dev_image_t dev_sampler_t error_undefined_type_double "
    "error_undefined_type_half event_t generic global image1d_array_t image1d_buffer_t image1d_t "
    "image2d_array_depth_t image2d_array_msaa_depth_t image2d_array_msaa_t image2d_array_t "
    "image2d_depth_t image2d_msaa_depth_t image2d_msaa_t image2d_t image3d_t imaginary "
    "kernel_enqueue_flags_t kernel_exec local ndrange_t pipe private queue_t read_only read_write "
    "reserve_id_t sampler_t vec_step write_only CLANG_HAS_RW_IMAGES CLANG_MAJOR INTTYPE "
    "MAX_WORK_DIM ";

constexpr std::string_view kLibrary =
    "abs_diff acospi add_sat asinpi atan2pi atanpi atom_add atom_and atom_cmpxchg atom_dec "
    "atom_inc atom_max atom_min atom_or atom_sub atom_xchg atom_xor atomic_add atomic_and "
    "atomic_cmpxchg atomic_dec atomic_inc atomic_init atomic_max atomic_min atomic_or atomic_sub "
    "atomic_work_item_fence atomic_xchg atomic_xor barrier bit_reverse bitfield_extract_signed "
    "bitfield_extract_unsigned bitfield_insert bitselect cbrt commit_read_pipe commit_write_pipe "
    "create_user_event degrees dot_acc_sat enqueue_kernel enqueue_marker erf erfc expm1 "
    "fast_distance fast_length fast_normalize get_default_queue get_enqueued_local_size "
    "get_enqueued_num_sub_groups get_fence get_global_id get_global_linear_id get_global_offset "
    "get_global_size get_group_id get_local_id get_local_linear_id get_local_size "
    "get_max_sub_group_size get_num_groups get_num_sub_groups get_work_dim half_cos half_divide "
    "half_exp half_exp10 half_exp2 half_log half_log10 half_log2 half_powr half_recip half_rsqrt "
    "half_sin half_sqrt half_tan hypot is_valid_event isequal isgreater isgreaterequal isless "
    "islessequal islessgreater isnotequal lgamma lgamma_r log1p logb mad mad_hi mad_sat maxmag "
    "mem_fence minmag mul_hi nan pown prefetch printf radians read_mem_fence read_pipe "
    "release_event remainder remquo retain_event rootn shuffle shuffle2 sub_sat tgamma to_global "
    "to_local to_private upsample wait_group_events write_mem_fence write_pipe ";

constexpr std::string_view kPrefixes =
    "ATOMIC_ CLK_ CL_ cl_ cles_ IMG_ LLVM_ POCL_ _cl_ "  // The last four are PoCL's.
    "as_char as_double as_float as_half as_int as_long as_ptrdiff_t as_short as_size_t as_uchar "
    "as_uint as_ulong as_ushort async_work_group_ convert_char convert_double convert_float "
    "convert_half convert_int convert_long convert_short convert_uchar convert_uint convert_ulong "
    "convert_ushort get_image_ get_kernel_ get_pipe_ get_sub_group_ native_ read_image sub_group_ "
    "vload vstore work_group_ write_image ";

}  // namespace

text::Reservation ReservationOf(std::string_view name) {
  return text::ReservationAmong<kPrefixes, kKeywords, kLibrary>(name);
}

}  // namespace refract::opencl
