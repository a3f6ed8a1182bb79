#include "backend/glsl/passes/adapt_clip_space.h"

#include "ir/rewrite.h"

namespace refract::glsl {
namespace {

FunctionId AddConversion(ir::Module& module) {
  const TypeId type = module.types.Vector(ir::kF32, 4);
  const FunctionId id = module.AddFunction("to_gl_clip_space", type);
  const Value p = module[id].AddParameter(type, module.names.Intern("p"));
  Builder b(module, module[id]);
  const Value y = b.Emit(Op::kNeg, {b.Extract(p, 1)});
  const Value doubled = b.Emit(Op::kMul, {module.Float(ir::kF32, 2), b.Extract(p, 2)});
  const Value z = b.Emit(Op::kSub, {doubled, b.Extract(p, 3)});
  b.Emit(Op::kReturn, {b.Construct(type, {b.Extract(p, 0), y, z, b.Extract(p, 3)})});
  return id;
}

}  // namespace

void AdaptClipSpace(ir::Module& module) {
  FunctionId conversion;
  ir::ForEach(module, {Op::kStore}, [&](Builder& b, InstId store) {
    const GlobalId output = b.function().operand(store, 0).global();
    if (!output || module[output].varying.role != ir::OutputRole::kPosition) return;
    if (!conversion) conversion = AddConversion(module);
    b.function().SetOperand(store, 1, b.Call(conversion, {b.function().operand(store, 1)}));
  });
  ir::ForEach(module, {Op::kPointCoordinates}, [&](Builder& b, InstId inst) {
    const Value at = b.Emit(Op::kPointCoordinates);
    const Value y = b.Emit(Op::kSub, {module.Float(ir::kF32, 1), b.Extract(at, 1)});
    b.function().Rewrite(inst, Op::kConstruct, {b.Extract(at, 0), y});
  });
}

}  // namespace refract::glsl
