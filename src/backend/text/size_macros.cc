#include "backend/text/size_macros.h"

#include "base/concat.h"
#include "base/kernel_words.h"
#include "ir/properties.h"

namespace refract::text {
namespace {

std::string SizeText(const ir::Module& module, Value size) {
  if (module.IsKnown(size)) return Concat(module.IntegerOf(size).value());
  const ir::Constant constant = module.constants[size.constant()];
  if (constant.kind == ir::ConstantKind::kOverride)
    return Concat(kConstantMacro, module.overrides[constant.bits].id.value());
  REFRACT_CHECK(constant.op == Op::kAdd || constant.op == Op::kMul || constant.op == Op::kDiv);
  const ValueList operands = module.constants.Operands(size.constant());
  return Concat('(', SizeText(module, operands[0]),
                constant.op == Op::kAdd   ? " + "
                : constant.op == Op::kMul ? " * "
                                          : " / ",
                SizeText(module, operands[1]), ')');
}

}  // namespace

std::string WorkgroupSizeText(const ir::Module& module, const ir::EntryPoint& entry,
                              const std::array<std::string_view, 3>& labels) {
  std::string text;
  for (size_t axis = 0; axis < labels.size(); ++axis)
    Append(text, labels[axis], SizeText(module, entry.workgroup_size[axis]));
  return text;
}

std::string CountText(const ir::Module& module, const ir::Type& array) {
  return array.override_count ? SizeText(module, array.override_count) : Concat(array.count);
}

std::string DefineSizeMacros(const ir::Module& module) {
  std::string lines;
  if ((module.properties & ir::kKernels) == 0) return lines;
  for (const ir::Override& size : module.overrides) {
    const std::string macro = Concat(kConstantMacro, size.id.value());
    Append(lines, "#ifndef ", macro, "\n#define ", macro, ' ', SizeText(module, size.initializer),
           "\n#endif\n");
  }
  return lines.empty() ? lines : lines + '\n';
}

}  // namespace refract::text
