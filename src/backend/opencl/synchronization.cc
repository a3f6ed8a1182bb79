// Prints barriers, fences and atomics. All of them are OpenCL C 1.2, except for fences that order
// images or have device scope.

#include <string_view>

#include "backend/opencl/dialect.h"

namespace refract::opencl {
namespace {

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

// OpenCL C 1.2 lacks CLK_IMAGE_MEM_FENCE, so we use it only if a kernel has a read-write image.
void Dialect::PrintBarrier(InstId inst) {
  const ir::Inst record = function()[inst];
  const bool orders_images =
      Has(record.flags, Flags::kTextureMemory) && HasReadWriteImages(module());
  const bool reaches_device = Has(record.flags, Flags::kDeviceScope);
  const bool takes_image_flag = orders_images && (record.op != Op::kFence || reaches_device);
  if (record.op == Op::kSubgroupBarrier)
    context_.types.Require(Feature::kSubgroups, "a subgroup barrier");
  Put(reaches_device ? DeviceFence() : Spelling(record.op, TypeInfo(inst)), '(');
  PrintMemoryFlags(inst,
                   {.workgroup = "CLK_LOCAL_MEM_FENCE",
                    .storage = "CLK_GLOBAL_MEM_FENCE",
                    .texture = takes_image_flag ? "CLK_IMAGE_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE",
                    .none = "0"});
  Put(')');
  if (!orders_images || takes_image_flag) return;
  Put(';');
  PutLine(ImageFence(), "()");
}

// The 64-bit functions start with atom_ and not with atomic_.
void Dialect::PrintAtomic(InstId inst) {
  const std::string_view name = Spelling(function().op(inst), TypeInfo(inst));
  if (TypeInfo(inst).bits != 64) return PrintCall(name, inst);
  context_.types.Require(Feature::kInt64Atomics, "a 64-bit atomic");
  PrintCall(Concat("atom", name.substr(name.find('_'))), inst);
}

}  // namespace refract::opencl
