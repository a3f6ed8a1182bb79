// The functions that we write as OpenCL C text, because they need the preprocessor, assembly or a
// type that IR lacks. The others are built by passes/add_polyfills.cc.

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "backend/opencl/dialect.h"
#include "passes/workarounds/opencl_rows.h"

namespace refract::opencl {

std::string_view Dialect::PackedName(ir::TypeId vector, text::Packed what) {
  if (what == text::Packed::kConstructor) return {};
  const std::string_view type = NameOf(vector);
  const std::string_view packed = context_.types.Intern(Concat("rf_packed_", type));
  if (context_.types.IsNew(packed)) {
    context_.types.DefineRecord("struct", packed,
                                Concat("  ", NameOf(types()[vector].element), " x, y, z;\n"));
  }
  if (what == text::Packed::kType) return packed;
  if (what == text::Packed::kPack) {
    return Helper(packed, Concat("rf_pack_", type), '(', type, " v) {\n  return (", packed,
                  "){v.x, v.y, v.z};\n}");
  }
  return Helper(type, Concat("rf_unpack_", type), '(', packed, " v) {\n  return (", type,
                ")(v.x, v.y, v.z);\n}");
}

// NVIDIA's compiler turns an initializer list of constants into a table, and there it misplaces
// whatever follows a three-lane vector. Wrapping the vector in a call makes the list non-constant.
std::string_view Dialect::ElementWrapper(ir::TypeId element) {
  if (types()[element].lanes() != 3) return {};
  const std::string_view type = NameOf(element);
  return Helper(type, Concat("rf_keep_", type), '(', type, " v) {\n  return v;\n}");
}

// Defines the function that passes/hide_values.h describes. In PTX assembly, the constraint for a
// register is "r" for 32 bits and "l" for 64.
std::string_view Dialect::HidingFunction(ir::TypeId integer) {
  const std::string_view type = NameOf(integer);
  return Helper(type, Concat("rf_hidden_", type), '(', type,
                " x) {\n#ifdef __NV_CL_C_VERSION\n  __asm__ volatile(\"\" : \"+",
                types()[integer].bits == 64 ? 'l' : 'r', "\"(x));\n#endif\n  return x;\n}");
}

std::string_view Dialect::DeviceFence() {
  constexpr std::string_view kVendors = R"(defined(__NV_CL_C_VERSION)
  __asm__ volatile("membar.gl;" ::: "memory");
#elif defined(POCL_DEVICE_ADDRESS_BITS)
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#elif )";
  return Helper("void", "rf_device_fence", "(cl_mem_fence_flags flags) {\n#if ",
                IsOn(workarounds::kMissingFences, options_) ? kVendors : "",
                R"(__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_scope_device)
  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);
#else
#error "this program orders memory across work-groups: build it with -cl-std=CL2.0 or CL3.0"
#endif
})");
}

// The scope of one work-item would be enough, but it is optional in OpenCL 3.0, and NVIDIA lacks
// it. PoCL needs no fence, since its images are plain global memory.
std::string_view Dialect::ImageFence() {
  const bool skips_pocl = IsOn(workarounds::kMissingFences, options_);
  return Helper("void", "rf_image_fence", "(void) {\n",
                skips_pocl ? "#ifndef POCL_DEVICE_ADDRESS_BITS\n" : "",
                "  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel,\n"
                "                         memory_scope_work_group);\n",
                skips_pocl ? "#endif\n}" : "}");
}

// PoCL declares the query functions for image buffers, but does not define them. All its images
// have the same layout, so we call the function for plain 1D images instead, through a declaration
// that gives its mangled name.
std::string Dialect::ImageQuery(std::string_view what, ir::TypeId image) {
  std::string builtin = Concat("get_image_", what);
  const ir::Texture texture = types()[image].texture;
  if (texture.dimension != ir::Dimension::kBuffer ||
      !IsOn(workarounds::kImageBufferQueries, options_)) {
    return builtin;
  }
  constexpr auto kAccesses = std::to_array<std::string_view>({"rw", "ro", "wo"});
  const std::string_view access = kAccesses[static_cast<size_t>(texture.access)];
  std::string name = Concat("rf_image_", what, '_', access);
  if (context_.types.IsNew(name)) {
    const std::string symbol = Concat("_cl_", builtin);
    Append(context_.helpers, "#ifdef POCL_DEVICE_ADDRESS_BITS\nint ", name, '(', NameOf(image),
           " image)\n    __asm__(\"_Z", symbol.size(), symbol, "14ocl_image1d_", access,
           "\");\n#else\n#define ", name, ' ', builtin, "\n#endif\n\n");
  }
  return name;
}

}  // namespace refract::opencl
