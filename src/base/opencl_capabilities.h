// OpenCL's extensions and optional language features, and what each needs of a device. The compiler
// defines a macro for each one that is offered, and the OpenCL driver advertises the same ones.
#pragma once

#include <optional>
#include <string_view>

#include "refract/options.h"

namespace refract {

struct OpenClCapability {
  bool IsExtension() const { return name.starts_with("cl_"); }
  bool IsOffered(FeatureSet features) const { return !needs || features.Has(*needs); }

  std::string_view name;
  std::optional<Feature> needs;
};

inline constexpr OpenClCapability kOpenClCapabilities[] = {
    {"cl_khr_byte_addressable_store"},
    {"cl_khr_global_int32_base_atomics"},
    {"cl_khr_global_int32_extended_atomics"},
    {"cl_khr_local_int32_base_atomics"},
    {"cl_khr_local_int32_extended_atomics"},
    {"cl_khr_int64_base_atomics", Feature::kInt64Atomics},
    {"cl_khr_int64_extended_atomics", Feature::kInt64Atomics},
    {"cl_khr_fp16", Feature::kFp16},
    {"cl_khr_fp64", Feature::kFp64},
    {"cl_khr_3d_image_writes", Feature::kImages},
    {"cl_khr_subgroups", Feature::kSubgroups},

    {"__opencl_c_atomic_order_acq_rel"},
    {"__opencl_c_atomic_order_seq_cst"},
    {"__opencl_c_atomic_scope_device"},
    {"__opencl_c_generic_address_space"},
    {"__opencl_c_int64"},
    {"__opencl_c_program_scope_global_variables"},
    {"__opencl_c_work_group_collective_functions"},
    {"__opencl_c_fp64", Feature::kFp64},
    {"__opencl_c_3d_image_writes", Feature::kImages},
    {"__opencl_c_images", Feature::kImages},
    {"__opencl_c_read_write_images", Feature::kImages},
    {"__opencl_c_subgroups", Feature::kSubgroups},
};

}  // namespace refract
