// Barriers, fences and atomics. OpenCL C 1.2 has all but the fences for images and for the device.

#include <string>
#include <string_view>

#include "backend/opencl/expressions.h"
#include "ir/typing.h"
#include "passes/workarounds/opencl_rows.h"

namespace refract::opencl {
namespace {

using ir::Flags;
using ir::InstId;
using ir::Op;

// A work-item's scope would do, but it is optional in OpenCL 3.0, and NVIDIA lacks it.
constexpr std::string_view kImageFence =
    "  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel,\n"
    "                         memory_scope_work_group);\n";

// The branches of a preprocessor conditional, after its "#if " or "#elif ".
constexpr std::string_view kStandardDeviceFence =
    "__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_scope_device)\n"
    "  atomic_work_item_fence(flags, memory_order_acq_rel, memory_scope_device);\n"
    "#else\n"
    "#error \"this program orders memory across work-groups: build it with -cl-std=CL2.0 or "
    "CL3.0\"\n"
    "#endif\n";
constexpr std::string_view kVendorsDeviceFences =
    "defined(__NV_CL_C_VERSION)\n"
    "  __asm__ volatile(\"membar.gl;\" ::: \"memory\");\n"
    "#elif defined(POCL_DEVICE_ADDRESS_BITS)\n"
    "  __atomic_thread_fence(__ATOMIC_SEQ_CST);\n"
    "#elif ";

// WGSL's textures do not count, since an entry point that uses one is refused.
bool HasReadWriteImages(const ir::Module& module) {
  for (const ir::EntryPoint& entry_point : module.entry_points) {
    const ir::Function& kernel = module[entry_point.function];
    for (const InstId parameter : kernel.parameters) {
      const ir::Type type = module.types[kernel[parameter].type];
      if (type.kind == ir::TypeKind::kTexture && type.texture.access == ir::Access::kReadWrite) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

// Only an image that is both read and written needs the flag that OpenCL C 1.2 lacks.
void Expressions::PrintBarrier(InstId inst) {
  const ir::Inst record = function()[inst];
  const bool orders_images =
      Has(record.flags, Flags::kTextureMemory) && HasReadWriteImages(module());
  const bool reaches_device = Has(record.flags, Flags::kDeviceScope);
  const bool takes_image_flag = orders_images && (record.op != Op::kFence || reaches_device);
  if (record.op == Op::kSubgroupBarrier)
    shared().types.Require(Feature::kSubgroups, "a subgroup barrier");
  Put(reaches_device ? DeviceFence() : Spelling(record.op, TypeInfo(inst)), '(');
  PrintMemoryFlags(inst,
                   {.workgroup = "CLK_LOCAL_MEM_FENCE",
                    .storage = "CLK_GLOBAL_MEM_FENCE",
                    .texture = takes_image_flag ? "CLK_IMAGE_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE",
                    .none = "0"});
  Put(')');
  if (!orders_images || takes_image_flag) return;
  Put(';');
  shared().out.NewLine();
  Put(ImageFence(), "()");
}

std::string_view Expressions::DeviceFence() {
  const bool has_vendors = IsOn(workarounds::kMissingFences, options_);
  return Helper("device_fence", ir::kBool,
                Concat("void $name(cl_mem_fence_flags flags) {\n#if ",
                       has_vendors ? kVendorsDeviceFences : "", kStandardDeviceFence, '}'));
}

// PoCL needs none, since its images are plain global memory.
std::string_view Expressions::ImageFence() {
  const std::string body =
      IsOn(workarounds::kMissingFences, options_)
          ? Concat("#ifndef POCL_DEVICE_ADDRESS_BITS\n", kImageFence, "#endif\n")
          : std::string(kImageFence);
  return Helper("image_fence", ir::kBool, Concat("void $name(void) {\n", body, '}'));
}

// OpenCL C 1.2 has no atomic load or store, and another name for each 64-bit function.
void Expressions::PrintAtomic(InstId inst) {
  const ir::TypeId integer = ir::SpellingType(module(), function(), inst);
  const Op op = function().op(inst);
  std::string name(Spelling(op == Op::kAtomicLoad    ? Op::kAtomicOr
                            : op == Op::kAtomicStore ? Op::kAtomicExchange
                                                     : op,
                            types()[integer]));
  if (types()[integer].bits == 64) {
    shared().types.Require(Feature::kInt64Atomics, "a 64-bit atomic");
    text::ReplaceAll(name, "atomic_", "atom_");
  }
  if (op != Op::kAtomicLoad) return PrintCall(name, inst);
  Put(name, '(', operand(inst, 0), ", ", module().Zero(integer), ')');
}

}  // namespace refract::opencl
