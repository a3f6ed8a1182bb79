#include "backend/kernels/merge_same_buffers.h"

#include <cstdint>
#include <map>
#include <string_view>

#include "base/kernel_words.h"
#include "ir/builder.h"

namespace refract::kernels {
namespace {

InstId FindBuffer(const ir::Module& module, const ir::Function& kernel, std::string_view name) {
  for (const InstId parameter : kernel.parameters) {
    const ir::Type type = module.types[kernel[parameter].type];
    const bool is_buffer = type.is_pointer() && type.space != Space::kWorkgroup;
    if (is_buffer && module.names[kernel.name_of(parameter)] == name) return parameter;
  }
  return {};
}

void Redirect(ir::Module& module, ir::Function& kernel, InstId dropped, InstId kept) {
  Builder builder(module, kernel);
  builder.MoveToStart(ir::Function::body());
  builder.SetSpan(kernel.span_of(dropped));
  if (builder.TypeInfo(dropped).space != builder.TypeInfo(kept).space) {
    Refuse(builder.span(), "a global and a constant pointer cannot share one binding");
  }
  const Value cast = builder.Emit(Op::kPointerCast, builder.TypeOf(dropped), {kept});
  for (const InstId inst : kernel.AllInsts()) {
    for (uint32_t index = 0; index < kernel[inst].operand_count; ++index) {
      if (kernel.operand(inst, index) == dropped) kernel.SetOperand(inst, index, cast);
    }
  }
}

}  // namespace

void MergeSameBuffers(ir::Module& module, const Options& options) {
  std::map<FunctionId, IdMap<InstId, InstId>> replacements;
  for (const auto& [first, second] : FindSettings(options.opencl_options, kSameBufferOption)) {
    bool applies = false;
    for (const ir::EntryPoint& entry : module.entry_points) {
      ir::Function& kernel = module[entry.function];
      InstId dropped = FindBuffer(module, kernel, first);
      InstId kept = FindBuffer(module, kernel, second);
      if (!dropped || !kept) continue;
      applies = true;
      IdMap<InstId, InstId>& replaced = replacements[entry.function];
      while (replaced.Get(dropped)) dropped = replaced.Get(dropped);
      while (replaced.Get(kept)) kept = replaced.Get(kept);
      if (dropped == kept) continue;
      replaced[dropped] = kept;
      Redirect(module, kernel, dropped, kept);
    }
    if (applies) continue;
    Refuse(DiagnosticCode::kInvalidOptions, {}, "no kernel has the two buffers '", first, "' and '",
           second, "', which the options call the same");
  }
}

}  // namespace refract::kernels
