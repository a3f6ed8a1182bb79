// The syntax tree: fixed-size records in a few arrays, which refer to each other by id.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "base/names.h"
#include "base/span.h"
#include "frontend/wgsl/syntax/token.h"

namespace refract::wgsl {

using ExpressionId = Id<struct Expression>;
using StatementId = Id<struct Statement>;
using VariableId = Id<struct Variable>;
using DeclarationId = Id<struct Declaration>;

// Consecutive items in the Ast's array of T.
template <typename T>
struct List {
  uint32_t first = 0;
  uint32_t count = 0;
};

// Types are parsed as expressions too, because only name lookup can tell whether `a<b>` is a type.
enum class ExpressionKind : uint8_t {
  kLiteral,  // `token` is its kind, and its span has its text.
  kName,     // name<arguments>
  kCall,     // left(arguments)
  kUnary,    // token left
  kBinary,   // left token right
  kIndex,    // left[right]
  kMember,   // left.name
};

struct Expression {
  ExpressionKind kind = ExpressionKind::kLiteral;
  TokenKind token = TokenKind::kEnd;
  Span span;
  Name name;
  VariableId local;  // The local variable or parameter that a name refers to, if any.
  ExpressionId left, right;
  List<ExpressionId> arguments;
};

enum class AttributeKind : uint8_t {
  kAlign,
  kBinding,
  kBlendSource,
  kBuiltin,
  kCompute,
  kDiagnostic,
  kEarlyDepthTest,
  kFragment,
  kGroup,
  kId,
  kInterpolate,
  kInvariant,
  kLocation,
  kMustUse,
  kSize,
  kSubgroupSize,
  kVertex,
  kWorkgroupSize,
};
std::string_view AttributeName(AttributeKind kind);

// The parser has already checked where the attribute stands and how many arguments it has.
struct Attribute {
  AttributeKind kind = AttributeKind::kAlign;
  Span span;
  List<ExpressionId> arguments;
};

enum class VariableKind : uint8_t { kConst, kOverride, kLet, kVar, kParameter, kMember };

// Anything declared as `name: type = initializer`.
struct Variable {
  VariableKind kind = VariableKind::kVar;
  bool is_global = false;
  bool is_hidden = false;  // An override of WESL that the host can neither see nor set.
  Name name;
  Span span;  // The span of the name.
  List<Attribute> attributes;
  List<ExpressionId> qualifiers;  // var<address space, access mode>
  ExpressionId type, initializer;
};

enum class StatementKind : uint8_t {
  kBlock,      // { body... }
  kVariable,   // variable
  kAssign,     // target op value; `op` is kAssign, or the operator of a compound assignment.
  kIncrement,  // target op
  kPhony,      // _ = value
  kCall,       // value
  kAssert,     // const_assert value
  kIf,         // if value body else other
  kSwitch,     // switch value { body... }
  kCase,       // case selectors: body; an absent selector is `default`.
  kLoop,       // loop { body... continuing other }; body and other are blocks.
  kFor,        // for (initializer; value; other) body; also a `while`.
  kBreak,
  kBreakIf,  // break if value
  kContinue,
  kReturn,  // return value
  kDiscard,
};

struct Statement {
  StatementKind kind = StatementKind::kBlock;
  TokenKind op = TokenKind::kEnd;
  Span span;  // The span of its first token.
  ExpressionId target, value;
  VariableId variable;
  List<ExpressionId> selectors;
  StatementId initializer, body, other;
  StatementId next;  // The next statement in the block, or the next case in the switch.
};

// A declaration's first use of a name that is not local. The name may refer to another module-scope
// declaration, so these give the order in which to check declarations.
struct Mention {
  Name name;
  Span span;
};

enum class DeclarationKind : uint8_t { kVariable, kAlias, kStruct, kFunction, kAssert };

// A module-scope declaration.
struct Declaration {
  DeclarationKind kind = DeclarationKind::kVariable;
  Name name;
  Span span;  // The span of the name.
  VariableId variable;
  List<VariableId> members;  // A struct's members or a function's parameters.
  ExpressionId expression;   // The type of an alias or of a function's result, or an assertion.
  List<Attribute> attributes, result_attributes;
  StatementId body;
  List<Mention> mentions;
  uint32_t token_count = 0;
};

// What a source must ask for before it can use it.
enum class Extension : uint8_t {
  kF16,
  kClipDistances,
  kDualSourceBlending,
  kSubgroups,
  kPrimitiveIndex,
  kSubgroupSizeControl,
  kAtomicVec2uMinMax,
  kRefractDebug,  // Our own: `print` and `assert`.
  kSubgroupMatrix,
  kWgpuBindingArray,
  kWgpuEarlyDepthTest,
  kWgpuFloat32Atomic,
  kWgpuInt64,
  // `enable` names those above. The rest are proposed for the standard, and `requires` names them.
  kSizedBindingArray,
  kTexelBuffers,
};
inline constexpr auto kFirstProposal = static_cast<size_t>(Extension::kSizedBindingArray);
inline constexpr auto kExtensionNames = std::to_array<std::string_view>(
    {"f16", "clip_distances", "dual_source_blending", "subgroups", "primitive_index",
     "subgroup_size_control", "atomic_vec2u_min_max", "refract_debug", "subgroup_matrix",
     "wgpu_binding_array", "wgpu_early_depth_test", "wgpu_float32_atomic", "wgpu_int64",
     "sized_binding_array", "texel_buffers"});

// Ordered from the least severe to the most.
enum class FilterSeverity : uint8_t { kOff, kInfo, kWarning, kError };

// The severity of each diagnostic rule, from the offset `begin` until the next Filters begins.
struct Filters {
  uint32_t begin = 0;
  FilterSeverity derivative_uniformity = FilterSeverity::kError;
  FilterSeverity subgroup_uniformity = FilterSeverity::kError;
  FilterSeverity subgroup_matrix_uniformity = FilterSeverity::kError;
};

struct Ast {
  const Expression& operator[](ExpressionId id) const { return expressions[id]; }
  const Statement& operator[](StatementId id) const { return statements[id]; }
  const Variable& operator[](VariableId id) const { return variables[id]; }
  const Declaration& operator[](DeclarationId id) const { return declarations[id]; }
  std::span<const ExpressionId> operator[](List<ExpressionId> list) const {
    return Slice(expression_lists, list);
  }
  std::span<const VariableId> operator[](List<VariableId> list) const {
    return Slice(variable_lists, list);
  }
  std::span<const Attribute> operator[](List<Attribute> list) const {
    return Slice(attributes, list);
  }
  std::span<const Mention> operator[](List<Mention> list) const { return Slice(mentions, list); }

  // Null if the list has no such attribute.
  const Attribute* Find(List<Attribute> list, AttributeKind kind) const;
  bool IsEnabled(Extension extension) const { return enabled[static_cast<size_t>(extension)]; }
  Filters FiltersAt(Span span) const;
  std::string_view Text(Span span) const;

  std::vector<const SourceFile*> files;  // In order of offset. Only WESL has more than one.
  Arena<Expression> expressions;
  Arena<Statement> statements;
  Arena<Variable> variables;
  Arena<Declaration> declarations;
  std::vector<ExpressionId> expression_lists;
  std::vector<VariableId> variable_lists;
  std::vector<Attribute> attributes;
  std::vector<Mention> mentions;
  std::vector<Filters> filters = {Filters{}};  // In order of offset.
  std::array<bool, kExtensionNames.size()> enabled{};
  std::array<Span, kExtensionNames.size()>
      requests{};  // Where a directive names each, if one does.

 private:
  template <typename T>
  static std::span<const T> Slice(const std::vector<T>& items, List<T> list) {
    return {items.data() + list.first, list.count};
  }
};

}  // namespace refract::wgsl
