#include "backend/common/describe_matrices.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "backend/common/describe_interface.h"
#include "base/concat.h"
#include "base/subgroup_matrix_config.h"
#include "ir/analysis.h"
#include "ir/subgroup_matrix.h"
#include "ir/type_parts.h"

namespace refract {
namespace {

// The size of the largest matrix in each global or parameter, by the bits of its Value.
using Sizes = std::map<uint32_t, uint32_t>;

Sizes FindSizes(const ir::Module& module, const ir::Function& function,
                IdMap<FunctionId, Sizes>& of_callees) {
  Sizes sizes;
  const auto note = [&](Value pointer, uint32_t size) {
    uint32_t& largest = sizes[ir::RootOf(function, pointer).bits()];
    largest = std::max(largest, size);
  };
  for (const InstId inst : function.AllInsts()) {
    if (ir::kMatrixTransfers.Has(function.op(inst))) {
      const Value array = function.operand(inst, ir::kMatrixArray);
      if (module.types[module.types.Pointee(module.TypeOf(function, array))].is_runtime_array())
        note(array, module.types[ir::MovedMatrix(module, function, inst)].size);
    } else if (function.op(inst) == Op::kCall) {
      const FunctionId callee = function.operand(inst, 0).function();
      const Sizes& inside = of_callees[callee];
      for (uint32_t index = 0; index < module[callee].parameters.size(); ++index) {
        const auto found = inside.find(Value(module[callee].parameters[index]).bits());
        if (found != inside.end()) note(function.operand(inst, index + 1), found->second);
      }
    }
  }
  return sizes;
}

SubgroupMatrixConfig ConfigOf(const ir::Type& matrix) {
  const ScalarType type = DescribeScalar(matrix.element);
  if (matrix.use == ir::MatrixUse::kLeft) return {type, type, matrix.rows(), 0, matrix.count};
  if (matrix.use == ir::MatrixUse::kRight) return {type, type, 0, matrix.count, matrix.rows()};
  return {type, type, matrix.rows(), matrix.count, 0};
}

void AddUnlessCovered(std::vector<SubgroupMatrixConfig>& configs,
                      const SubgroupMatrixConfig& need) {
  SpendWork(configs.size());
  const auto covers = [&](const SubgroupMatrixConfig& known) { return Covers(known, need); };
  if (std::ranges::none_of(configs, covers)) configs.push_back(need);
}

// Returns the place of the first use, if there is one.
std::optional<Span> FindConfigs(const ir::Module& module, std::span<const FunctionId> functions,
                                std::vector<SubgroupMatrixConfig>& configs) {
  const ir::Types& types = module.types;
  auto holds_matrix = ir::HasPartOfKind(types, ir::TypeKind::kSubgroupMatrix);
  IdMap<TypeId, bool> is_used;
  std::optional<Span> first;
  for (const FunctionId id : functions) {
    const ir::Function& function = module[id];
    for (const InstId inst : function.AllInsts()) {
      const auto note = [&](TypeId type) {
        if (types[type].is_pointer()) type = types.Pointee(type);
        if (!holds_matrix(type)) return;
        AddWithParts(types, type, is_used);
        if (!first) first = function.span_of(inst);
      };
      note(function[inst].type);
      for (const Value operand : function.operands(inst)) {
        if (operand.constant()) note(module.TypeOf(operand));
      }
      const Op op = function.op(inst);
      if (op != Op::kSubgroupMatrixMultiply && op != Op::kSubgroupMatrixMultiplyAdd) continue;
      SubgroupMatrixConfig product =
          ConfigOf(types[module.TypeOf(function, function.operand(inst, 0))]);
      product.result_type = DescribeScalar(types[function[inst].type].element);
      product.n = types[function[inst].type].count;
      AddUnlessCovered(configs, product);
    }
  }
  for (uint32_t index = 0; index < types.size(); ++index) {
    const ir::Type type = types[TypeId(index)];
    if (type.is_subgroup_matrix() && is_used.Get(TypeId(index)))
      AddUnlessCovered(configs, ConfigOf(type));
  }
  return first;
}

void RequireMatrices(const Options& options, Span span) {
  const std::string_view lacking = options.target == Target::kHlsl     ? "HLSL"
                                   : options.target == Target::kGlsl   ? "GLSL"
                                   : options.target == Target::kOpenCl ? "OpenCL C"
                                                                       : "";
  if (!lacking.empty()) {
    throw Refusal(DiagnosticCode::kMissingFeature, span,
                  Concat(lacking, " output has no subgroup matrices"),
                  std::string(FeatureName(Feature::kSubgroupMatrix)));
  }
  if (!options.features.Has(Feature::kSubgroupMatrix))
    RefuseForLackOf(Feature::kSubgroupMatrix, span, "a subgroup matrix needs");
}

}  // namespace

void MakeRoomForMatrices(ir::Module& module) {
  if (!ir::MayUse(module, ir::kMatrixTransfers)) return;
  ir::CallGraph graph(module);
  IdMap<FunctionId, Sizes> sizes;
  for (const FunctionId id : graph.From(ir::EntryFunctions(module)).functions) {
    Sizes own = FindSizes(module, module[id], sizes);
    sizes[id] = std::move(own);
  }
  for (size_t index = 0; index < module.entry_points.size(); ++index) {
    const ir::EntryPoint& entry = module.entry_points[index];
    std::vector<Resource>& resources = module.interface.declared.entry_points[index].resources;
    for (const FunctionId id : graph.From(entry.function).functions) {
      for (size_t position = 0; position < resources.size() && !sizes[id].empty(); ++position) {
        const Value buffer = entry.arguments[position].value;
        const auto found = sizes[id].find(buffer.bits());
        if (found == sizes[id].end()) continue;
        const TypeId type = module.types.Pointee(module.TypeOf(buffer));
        const uint64_t start =
            module.types[type].is_struct() ? module.types.StructOf(type).members.back().offset : 0;
        uint32_t& least = resources[position].min_binding_size;
        least = std::clamp<uint64_t>(start + found->second, least, UINT32_MAX);
      }
    }
  }
}

void DescribeSubgroupMatrices(ir::Module& module, const Options& options) {
  if (!ir::MayHaveSubgroupMatrices(module)) return;
  ir::CallGraph graph(module);
  for (size_t index = 0; index < module.entry_points.size(); ++index) {
    const std::optional<Span> use =
        FindConfigs(module, graph.From(module.entry_points[index].function).functions,
                    module.interface.declared.entry_points[index].subgroup_matrices);
    if (!use) continue;
    RequireMatrices(options, *use);
    module.interface.features.Add(Feature::kSubgroupMatrix);
  }
}

}  // namespace refract
