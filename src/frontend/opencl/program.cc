#include "frontend/opencl/program.h"

#include <clang/AST/Attr.h>

#include <bit>

#include "base/budget.h"
#include "base/concat.h"
#include "frontend/opencl/function_lowering.h"
#include "frontend/opencl/kernel_attributes.h"
#include "frontend/opencl/syntax_walk.h"
#include "frontend/opencl/usage.h"

namespace refract::opencl {
namespace {

bool TrustsConst(const Linker& linker) {
  return llvm::none_of(linker.functions(), [](const clang::FunctionDecl* function) {
    return MayDiscardConst(*function->getBody());
  });
}

bool IsReferenceTo(const clang::Expr& expr, const clang::Decl& declaration) {
  const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(expr.IgnoreParenCasts());
  return reference != nullptr && reference->getDecl() == &declaration;
}

// Returns the texel type that a read_image* or write_image* builtin implies, such as u32 for
// read_imageui. Returns no type for any other function.
TypeId TexelTypeUsedBy(std::string_view builtin) {
  if (!builtin.starts_with("read_image") && !builtin.starts_with("write_image")) return {};
  if (builtin.ends_with("ui")) return ir::kU32;
  return builtin.ends_with('i') ? ir::kI32 : ir::kF32;
}

}  // namespace

Program::Program(const Linker& linker, const BuildOptions& options, opencl_library::Archive archive,
                 ir::Module& module)
    : module_(module),
      linker_(linker),
      options_(options),
      types_(module, linker, TrustsConst(linker)),
      globals_(module, linker, types_),
      builtins_(module, archive,
                {options.fast_builtins, options.demotes_doubles, options.rounds_float_division}) {}

void Program::Lower(Diagnostics& diagnostics) {
  std::vector<Span> reported;
  const auto attempt = [&](auto step) {
    try {
      step();
    } catch (const Refusal& refusal) {
      if (llvm::is_contained(reported, refusal.span())) return;
      reported.push_back(refusal.span());
      diagnostics.Add(Severity::kError, refusal.code(), refusal.span(), refusal.what(),
                      refusal.detail());
    }
  };
  for (const clang::FunctionDecl* function : linker_.functions()) {
    if (function->hasAttr<clang::ConstructorAttr>() || function->hasAttr<clang::DestructorAttr>()) {
      diagnostics.Error(DiagnosticCode::kUnsupported, linker_.SpanOf(*function),
                        "the attributes 'constructor' and 'destructor' are not supported");
    } else if (IsKernel(*function)) {
      attempt([&] { AddKernel(*function); });
    } else if (IsExported(*function)) {
      attempt([&] { FunctionFor(*function, ParameterTypes(*function)); });
    }
    for (; !without_body_.empty(); without_body_.pop_front()) {
      const Instance next = without_body_.front();
      attempt([&] { FunctionLowering(*this, *next.definition, module_[next.function]).Lower(); });
    }
  }
}

// Nothing may call an entry point's function, so a kernel that is also called is lowered twice.
void Program::AddKernel(const clang::FunctionDecl& kernel) {
  ir::EntryPoint entry = {.function = Declare(kernel, ParameterTypes(kernel)),
                          .name = module_.names.Intern(kernel.getName()),
                          .is_kernel = true,
                          .strict_floats = !options_.finite_math};
  // The parts at the edges of a launch have smaller work-groups than the kernel requires.
  const auto* size = kernel.getAttr<clang::ReqdWorkGroupSizeAttr>();
  if (size != nullptr && !options_.launches_in_parts) {
    const std::array dimensions = DimensionsOf(*size, kernel.getASTContext());
    for (size_t axis = 0; axis < dimensions.size(); ++axis) {
      entry.workgroup_size[axis] = module_.Bits(ir::kU32, dimensions[axis]);
    }
  }
  // Without sub-group functions a kernel cannot observe its sub-group size, so we ignore the
  // attribute.
  const auto* subgroups = kernel.getAttr<clang::OpenCLIntelReqdSubGroupSizeAttr>();
  if (subgroups != nullptr && options_.has_subgroups) {
    if (!std::has_single_bit(subgroups->getSubGroupSize())) {
      Refuse(DiagnosticCode::kInvalidProgram, linker_.SpanOf(kernel),
             "'intel_reqd_sub_group_size' must be a power of 2");
    }
    entry.subgroup_size = module_.U32(subgroups->getSubGroupSize());
  }
  module_.entry_points.push_back(entry);
}

ir::FunctionId Program::FunctionFor(const clang::FunctionDecl& definition,
                                    std::span<const TypeId> argument_types) {
  std::vector<TypeId> types = ParameterTypes(definition);
  for (size_t index = 0; index < std::min(types.size(), argument_types.size()); ++index) {
    const ir::Type parameter = module_.types[types[index]];
    const ir::Type argument = module_.types[argument_types[index]];
    if (parameter.is_handle() && argument.is_handle()) {
      types[index] = module_.types.TextureOf(argument.element, parameter.texture);
    }
  }
  for (const ir::FunctionId id : callees_[&definition]) {
    const ir::Function& function = module_[id];
    const auto type_of = [&](ir::InstId parameter) { return function[parameter].type; };
    if (std::ranges::equal(function.parameters, types, {}, type_of)) return id;
  }
  RequireWithin(callees_[&definition].size() + 1, clang_limits::kMaxImageCopies,
                "this function is called with more combinations of float, int and uint images",
                linker_.SpanOf(definition));
  return callees_[&definition].emplace_back(Declare(definition, types));
}

std::vector<TypeId> Program::ParameterTypes(const clang::FunctionDecl& definition) {
  std::vector<TypeId> types;
  for (const clang::ParmVarDecl* parameter : definition.parameters()) {
    TypeId type = types_.ValueType(parameter->getType(), linker_.SpanOf(*parameter));
    if (module_.types[type].is_handle()) {
      const TypeId texel = TexelTypeOf(*parameter);
      if (texel) type = module_.types.TextureOf(texel, module_.types[type].texture);
    }
    types.push_back(type);
  }
  return types;
}

// OpenCL's image types do not say whether the texels are floats or integers, so we infer that from
// one of the reads or writes of the image. Returns no type if there is none.
TypeId Program::TexelTypeOf(const clang::ParmVarDecl& image, uint32_t call_depth) {
  const auto [known, added] = texel_types_.try_emplace(&image);
  if (!added) return known->second;
  RequireWithin(call_depth, clang_limits::kMaxImageCallDepth, "an image is passed down more calls",
                linker_.SpanOf(image));
  TypeId texel;
  const auto& function = *llvm::cast<clang::FunctionDecl>(image.getDeclContext());
  AnyNode(function.getBody(), [&](const clang::Stmt& node) {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
    if (call == nullptr || call->getDirectCallee() == nullptr) return false;
    for (unsigned index = 0; index < call->getNumArgs() && !texel; ++index) {
      if (!IsReferenceTo(*call->getArg(index), image)) continue;
      const clang::FunctionDecl* callee = linker_.DefinitionOf(*call->getDirectCallee());
      if (callee == nullptr) {
        texel = TexelTypeUsedBy(call->getDirectCallee()->getName());
      } else if (index < callee->getNumParams()) {
        texel = TexelTypeOf(*callee->getParamDecl(index), call_depth + 1);
      }
    }
    return static_cast<bool>(texel);
  });
  return texel_types_[&image] = texel;
}

ir::FunctionId Program::Declare(const clang::FunctionDecl& definition,
                                std::span<const TypeId> parameter_types) {
  const Span span = linker_.SpanOf(definition);
  const TypeId result = types_.ValueType(definition.getReturnType(), span);
  const ir::FunctionId id = module_.AddFunction(ir::Function());
  ir::Function& function = module_[id];
  function.name = module_.names.Intern(definition.getName());
  function.result_type = result;
  function.span = span;
  for (unsigned index = 0; index < parameter_types.size(); ++index) {
    const clang::ParmVarDecl& parameter = *definition.getParamDecl(index);
    const std::string name = parameter.getIdentifier() != nullptr ? parameter.getNameAsString()
                                                                  : Concat("unnamed", index);
    function.AddParameter(parameter_types[index], module_.names.Intern(name),
                          linker_.SpanOf(parameter));
  }
  without_body_.push_back({&definition, id});
  return id;
}

}  // namespace refract::opencl
