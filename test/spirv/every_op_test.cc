// Each regular op of the table, on each type that it takes, must come out as valid SPIR-V.

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "backend/spirv/spirv.h"
#include "backend/spirv/tools.h"
#include "ir/builder.h"
#include "ir/op_table.h"
#include "ir/typing.h"
#include "support/emit.h"

namespace refract::spirv {
namespace {

// They need a context, or are gone before the writer runs.
constexpr ir::OpSet kLeftOut = ir::OpsIn(ir::Category::kControlFlow) |
                               ir::OpSet{Op::kAndThen, Op::kOrElse, Op::kOffsetGlobalId,
                                         Op::kGlobalOffset, Op::kWorkDimensions};
constexpr ir::OpSet kNotOnDoubles = ir::OpsIn(ir::Category::kTranscendental);

Stage StageFor(Op op) {
  const ir::OpSet vertex_ops = {Op::kVertexIndex, Op::kInstanceIndex, Op::kBaseVertex,
                                Op::kBaseInstance, Op::kViewIndex};
  if (vertex_ops.Has(op)) return Stage::kVertex;
  const ir::OpSet fragment_ops =
      ir::kDerivativeOps |
      ir::OpSet{Op::kFragmentPosition, Op::kFrontFacing,      Op::kSampleIndex, Op::kSampleMask,
                Op::kPrimitiveIndex,   Op::kPointCoordinates, Op::kBarycentrics};
  return fragment_ops.Has(op) ? Stage::kFragment : Stage::kCompute;
}

std::vector<TypeId> ShapesOf(ir::Types& types, TypeId scalar) {
  std::vector<TypeId> shapes = {scalar, types.Vector(scalar, 2), types.Vector(scalar, 3),
                                types.Vector(scalar, 4)};
  if (types[scalar].of_floats()) shapes.push_back(types.Matrix(scalar, 3, 3));
  return shapes;
}

ir::Value OperandFor(ir::Module& module, ir::Pattern pattern, TypeId t) {
  if (pattern == ir::Pattern::kAtomicT) {
    return module.AddGlobal({.type = module.types.Pointer(ir::Space::kWorkgroup, t)});
  }
  if (pattern == ir::Pattern::kIntegersLikeT) pattern = ir::Pattern::kI32sLikeT;
  return module.Zero(Instantiate(module.types, pattern, t));
}

// Returns how many instructions it added.
int EmitOnEveryType(ir::Builder& builder, Op op) {
  ir::Module& module = builder.module();
  const ir::Signature& signature = Info(op).signature;
  int count = 0;
  for (uint32_t index = ir::kBool.index(); index <= ir::kF64.index(); ++index) {
    const TypeId scalar(index);
    if (signature.domain != 0 && (signature.domain & ir::DomainOf(scalar)) == 0) continue;
    if (scalar == ir::kF64 && kNotOnDoubles.Has(op)) continue;
    for (const TypeId t : ShapesOf(module.types, scalar)) {
      const bool wants_matrix = signature.shape >= ir::Shape::kMatrix;
      if (module.types[t].is_matrix() != wants_matrix) continue;
      ir::ValueList operands;
      for (size_t i = 0; i < signature.arity; ++i) {
        operands.push_back(OperandFor(module, signature.operands[i], t));
      }
      if (!ResultType(module, &builder.function(), op, operands)) continue;
      builder.Emit(op, operands);
      if (signature.domain == 0) return 1;
      ++count;
    }
  }
  return count;
}

void ExpectValid(ir::Module& module, ir::FunctionId function, Stage stage) {
  ir::EntryPoint entry_point = {
      .function = function, .name = module[function].name, .stage = stage};
  if (stage == Stage::kCompute) entry_point.workgroup_size.fill(module.U32(1));
  module.entry_points.push_back(entry_point);
  module.properties = ir::kShaderProperties | ir::kWideVectors;
  SourceSet sources;
  const std::string code = test::Emit(kBackEnd, module, {.vulkan = VulkanVersion::k1_1}, sources);
  EXPECT_EQ(Validate(code, VulkanVersion::k1_1), "");
}

TEST(SpirvOps, EveryRegularOpIsValidOnEveryType) {
  for (const ir::OpInfo& info : ir::kOpTable.rows()) {
    const Op op = info.op;
    if (!Info(op).signature.regular || kLeftOut.Has(op)) continue;
    SCOPED_TRACE(Info(op).name);
    ir::Module module;
    const ir::FunctionId function = module.AddFunction("main");
    ir::Builder builder(module, module[function]);
    EXPECT_GT(EmitOnEveryType(builder, op), 0);
    ExpectValid(module, function, StageFor(op));
  }
}

TEST(SpirvOps, EveryConversionIsValid) {
  ir::Module module;
  const ir::FunctionId function = module.AddFunction("main");
  ir::Builder builder(module, module[function]);
  for (uint32_t from = ir::kBool.index(); from <= ir::kF64.index(); ++from) {
    for (uint32_t to = ir::kBool.index(); to <= ir::kF64.index(); ++to) {
      for (const uint32_t lanes : {1, 3, 8}) {
        builder.Emit(Op::kConvert, module.types.Vector(TypeId(to), lanes),
                     {module.Zero(module.types.Vector(TypeId(from), lanes))});
      }
    }
  }
  ExpectValid(module, function, Stage::kCompute);
}

}  // namespace
}  // namespace refract::spirv
