// OpenCL's extensions and optional language features, and what each needs of a device. The compiler
// defines a macro for each one that is offered, and the OpenCL driver advertises the same ones.
#pragma once

#include <algorithm>
#include <string_view>

#include "refract/options.h"

namespace refract {

struct OpenClCapability {
  bool IsExtension() const { return name.starts_with("cl_"); }
  bool IsOffered(FeatureSet features) const {
    return std::ranges::all_of(needs.List(), [&](Feature needed) { return features.Has(needed); });
  }

  // Clang defines many macros only from OpenCL C 2.0 on, although the extension works in 1.2 too.
  enum class Versions : bool { kAsInClang, kAll };

  std::string_view name;
  FeatureSet needs;
  Versions versions = Versions::kAsInClang;
};

inline constexpr auto kInAllVersions = OpenClCapability::Versions::kAll;
inline constexpr FeatureSet kExtendedSubgroups = {Feature::kSubgroups,
                                                  Feature::kSubgroupExtensions};
inline constexpr FeatureSet kDoubleAtomics = {Feature::kFp64, Feature::kInt64Atomics};

inline constexpr OpenClCapability kOpenClCapabilities[] = {
    {"cl_khr_byte_addressable_store"},
    {"cl_khr_global_int32_base_atomics"},
    {"cl_khr_global_int32_extended_atomics"},
    {"cl_khr_local_int32_base_atomics"},
    {"cl_khr_local_int32_extended_atomics"},
    {"cl_khr_int64_base_atomics", {Feature::kInt64Atomics}},
    {"cl_khr_int64_extended_atomics", {Feature::kInt64Atomics}},
    {"cl_khr_fp16", {Feature::kFp16}},
    {"cl_khr_fp64", {Feature::kFp64}},
    {"cl_khr_3d_image_writes", {Feature::kImages}},
    {"cl_khr_image2d_from_buffer", {Feature::kImages}, kInAllVersions},
    {"cl_khr_extended_bit_ops", {}, kInAllVersions},
    {"cl_khr_integer_dot_product", {}, kInAllVersions},
    {"cl_ext_float_atomics"},
    {"cl_khr_subgroups", {Feature::kSubgroups}, kInAllVersions},
    {"cl_intel_required_subgroup_size", {Feature::kSubgroups}, kInAllVersions},
    {"cl_khr_subgroup_ballot", kExtendedSubgroups, kInAllVersions},
    {"cl_khr_subgroup_clustered_reduce", kExtendedSubgroups, kInAllVersions},
    {"cl_khr_subgroup_extended_types", kExtendedSubgroups, kInAllVersions},
    {"cl_khr_subgroup_non_uniform_arithmetic", kExtendedSubgroups, kInAllVersions},
    {"cl_khr_subgroup_non_uniform_vote", kExtendedSubgroups, kInAllVersions},
    {"cl_khr_subgroup_rotate", kExtendedSubgroups, kInAllVersions},
    {"cl_khr_subgroup_shuffle", kExtendedSubgroups, kInAllVersions},
    {"cl_khr_subgroup_shuffle_relative", kExtendedSubgroups, kInAllVersions},

    {"__opencl_c_atomic_order_acq_rel"},
    {"__opencl_c_atomic_order_seq_cst"},
    {"__opencl_c_atomic_scope_all_devices"},
    {"__opencl_c_atomic_scope_device"},
    {"__opencl_c_ext_fp32_global_atomic_add"},
    {"__opencl_c_ext_fp32_global_atomic_min_max"},
    {"__opencl_c_ext_fp32_local_atomic_add"},
    {"__opencl_c_ext_fp32_local_atomic_min_max"},
    {"__opencl_c_ext_fp64_global_atomic_add", kDoubleAtomics},
    {"__opencl_c_ext_fp64_global_atomic_min_max", kDoubleAtomics},
    {"__opencl_c_ext_fp64_local_atomic_add", kDoubleAtomics},
    {"__opencl_c_ext_fp64_local_atomic_min_max", kDoubleAtomics},
    {"__opencl_c_generic_address_space"},
    {"__opencl_c_int64"},
    {"__opencl_c_integer_dot_product_input_4x8bit", {}, kInAllVersions},
    {"__opencl_c_integer_dot_product_input_4x8bit_packed", {}, kInAllVersions},
    {"__opencl_c_program_scope_global_variables"},
    {"__opencl_c_work_group_collective_functions"},
    {"__opencl_c_fp64", {Feature::kFp64}},
    {"__opencl_c_3d_image_writes", {Feature::kImages}},
    {"__opencl_c_images", {Feature::kImages}},
    {"__opencl_c_read_write_images", {Feature::kImages}},
    {"__opencl_c_subgroups", {Feature::kSubgroups}},
};

}  // namespace refract
