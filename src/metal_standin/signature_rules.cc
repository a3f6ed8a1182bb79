// Checks the attributes, inputs and outputs of an entry point (MSL specification, section 5).
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>

#include <optional>
#include <set>
#include <string>

#include "base/concat.h"
#include "metal_standin/attributes.h"
#include "metal_standin/rules.h"

namespace refract::metal {
namespace {

using clang::FunctionDecl;
using clang::QualType;
using clang::ValueDecl;
using Role = Attribute::Role;

std::string_view Describe(Places place) {
  switch (place) {
    case kVertexFunction:
      return "a vertex function";
    case kFragmentFunction:
      return "a fragment function";
    case kKernelFunction:
      return "a kernel";
    case kVertexInput:
      return "a vertex function's input";
    case kFragmentInput:
      return "a fragment function's input";
    case kKernelInput:
      return "a kernel's input";
    case kFetchedInput:
      return "a member of this [[stage_in]] struct";
    case kInterpolatedInput:
      return "a member of a fragment function's [[stage_in]] struct";
    case kVertexOutput:
      return "a vertex function's output";
    case kFragmentOutput:
      return "a fragment function's output";
  }
  return "";
}

// One attribute, as the program wrote it.
struct Use {
  const Attribute* attribute = nullptr;
  const clang::AnnotateAttr* annotation = nullptr;

  explicit operator bool() const { return attribute != nullptr; }
  std::string Quoted() const { return Concat("[[", attribute->name, "]]"); }
};

bool IsFunctionConstant(const clang::Expr* expression) {
  const auto* name = clang::dyn_cast_or_null<clang::DeclRefExpr>(expression);
  return name != nullptr && FindAnnotation(*name->getDecl(), "function_constant") != nullptr;
}

const clang::CXXRecordDecl* AsUserStruct(QualType type) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && !IsInLibrary(*record) ? record : nullptr;
}

// Whether the type can pass between stages: a scalar or a vector, with at most 32 bits a component.
bool IsStageValue(QualType type) {
  const std::string name = ValueTypeName(type);
  return !name.empty() && name.find("long") == name.npos;
}

bool IsFloating(QualType type) {
  const std::string name = ValueTypeName(type);
  return name.starts_with("float") || name.starts_with("half");
}

// The attribute that binds a parameter of some type, and the number of slots that it takes.
struct ResourceKind {
  std::string_view attribute;
  int64_t slots = 1;
};

ResourceKind ResourceKindOf(QualType type) {
  if (type->isPointerType() || type->isReferenceType()) {
    const std::string_view space = NameOf(type->getPointeeType().getAddressSpace());
    return {space == "thread" ? "" : space == "threadgroup" ? "threadgroup" : "buffer"};
  }
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (record == nullptr || !IsInLibrary(*record)) return {};
  const llvm::StringRef name = record->getName();
  if (name == "array") {
    const auto& arguments =
        clang::cast<clang::ClassTemplateSpecializationDecl>(record)->getTemplateArgs();
    return {ResourceKindOf(arguments[0].getAsType()).attribute,
            arguments[1].getAsIntegral().getExtValue()};
  }
  if (name.starts_with("texture") || name.starts_with("depth")) return {"texture"};
  return {name == "sampler" ? "sampler" : ""};
}

// Checks the signature of one entry point.
class SignatureRules {
 public:
  SignatureRules(const FunctionDecl& function, Reporter& reporter)
      : function_(function), stage_(StageOf(function)), reporter_(reporter) {}

  void Check() {
    CheckAttributes(function_, ByStage(kVertexFunction, kFragmentFunction, kKernelFunction));
    if (clang::isa<clang::CXXMethodDecl>(function_)) {
      Error(function_, "an entry point cannot be a member function");
    }
    const auto* limit = FindAnnotation(function_, "max_total_threads_per_threadgroup");
    if (limit != nullptr && NumberOf(*limit).value_or(1) <= 0) {
      reporter_.Error(limit->getLocation(), "a threadgroup needs at least one thread");
    }
    for (const clang::ParmVarDecl* parameter : function_.parameters()) CheckInput(*parameter);
    taken_.clear();
    CheckResult();
  }

 private:
  Places ByStage(Places vertex, Places fragment, Places kernel) const {
    return stage_ == "vertex" ? vertex : stage_ == "fragment" ? fragment : kernel;
  }

  void Error(const clang::Decl& declaration, const std::string& message) {
    reporter_.Error(declaration.getLocation(), message);
  }
  void Error(Use use, const std::string& message) {
    reporter_.Error(use.annotation->getLocation(), message);
  }

  std::optional<int64_t> NumberOf(const clang::AnnotateAttr& annotation) const {
    const clang::Expr* argument = ArgumentOf(annotation);
    clang::Expr::EvalResult result;
    if (argument == nullptr || !argument->EvaluateAsInt(result, function_.getASTContext()))
      return {};
    return result.Val.getInt().getExtValue();
  }

  // Checks the declaration's attributes. Returns the builtin or slot attribute, which says what the
  // declaration is, as opposed to modifiers such as [[flat]].
  Use CheckAttributes(const ValueDecl& declaration, Places place) {
    Use meaning;
    Use interpolation;
    for (const auto* annotation : declaration.specific_attrs<clang::AnnotateAttr>()) {
      const Use use = {FindAttribute(annotation->getAnnotation()), annotation};
      if (!use) continue;
      if ((use.attribute->places & place) == 0) {
        Error(use, Concat(use.Quoted(), " is not valid on ", Describe(place)));
      }
      CheckArgument(use);
      CheckType(use, declaration.getType());
      if (use.attribute->role == Role::kModifier) continue;
      Use& earlier = use.attribute->role == Role::kInterpolation ? interpolation : meaning;
      if (earlier && !annotation->isInherited() && !earlier.annotation->isInherited()) {
        Error(use, Concat(use.Quoted(), " conflicts with ", earlier.Quoted()));
      }
      earlier = use;
    }
    if (interpolation && interpolation.attribute->name != "flat" &&
        !IsFloating(declaration.getType())) {
      Error(interpolation, "an integer can only be [[flat]]");
    }
    if (FindAnnotation(declaration, "invariant") != nullptr &&
        FindAnnotation(declaration, "position") == nullptr) {
      Error(declaration, "[[invariant]] needs [[position]]");
    }
    return meaning;
  }

  void CheckArgument(Use use) {
    const std::string_view word = WordOf(*use.annotation);
    switch (use.attribute->argument) {
      case Attribute::Argument::kNone:
        if (use.annotation->args_size() != 0)
          Error(use, Concat(use.Quoted(), " takes no argument"));
        break;
      case Attribute::Argument::kNumber:
        if (!NumberOf(*use.annotation)) Error(use, Concat(use.Quoted(), " needs an integer"));
        break;
      case Attribute::Argument::kWord:
        if (use.attribute->name == "depth" && word != "any" && word != "greater" &&
            word != "less") {
          Error(use, "[[depth]] needs 'any', 'greater' or 'less'");
        } else if (word.empty()) {
          Error(use, Concat(use.Quoted(), " needs a name"));
        }
        break;
    }
  }

  void CheckType(Use use, QualType type) {
    const std::string_view allowed = use.attribute->types;
    if (allowed.empty()) return;
    const clang::ArrayType* array = type->getAsArrayTypeUnsafe();
    const std::string name =
        array != nullptr ? ValueTypeName(array->getElementType()) + "[]" : ValueTypeName(type);
    if (Concat(' ', allowed, ',').find(Concat(' ', name, ',')) == std::string::npos) {
      Error(use, Concat("wrong type for ", use.Quoted(), "; it takes ", allowed));
    }
  }

  // Records that a builtin, a slot or a name is in use, and reports a second use. A declaration
  // that depends on a function constant may be absent, so it does not count.
  void Take(const ValueDecl& declaration, const std::string& what) {
    if (FindAnnotation(declaration, "function_constant") != nullptr) return;
    if (!taken_.insert(what).second) Error(declaration, Concat("[[", what, "]] is used twice"));
  }

  void Take(const ValueDecl& declaration, Use meaning, int64_t slots = 1) {
    const Attribute& attribute = *meaning.attribute;
    if (attribute.role != Role::kSlot) {
      Take(declaration, std::string(attribute.name));
      return;
    }
    const std::optional<int64_t> first = NumberOf(*meaning.annotation);
    if (!first || IsFunctionConstant(ArgumentOf(*meaning.annotation))) return;
    if (*first < 0 || *first > attribute.slot_count - slots) {
      Error(meaning, Concat(meaning.Quoted(), " slots run from 0 to ", attribute.slot_count - 1));
      return;
    }
    const auto* blend_source = FindAnnotation(declaration, "index");
    const bool second_source = blend_source != nullptr && NumberOf(*blend_source) == 1;
    for (int64_t slot = *first; slot < *first + slots; ++slot) {
      Take(declaration, Concat(attribute.name, '(', slot, second_source ? "), index(1)" : ")"));
    }
  }

  void CheckInput(const ValueDecl& input) {
    const Places place = ByStage(kVertexInput, kFragmentInput, kKernelInput);
    const Use meaning = CheckAttributes(input, place);
    const QualType type = input.getType();
    const ResourceKind resource = ResourceKindOf(type);
    if (meaning) {
      Take(input, meaning, resource.slots);
      CheckMeaningOfInput(input, meaning, resource);
    } else if (const clang::CXXRecordDecl* record = AsUserStruct(type)) {
      for (const clang::FieldDecl* field : record->fields()) CheckInput(*field);
    } else if (!resource.attribute.empty()) {
      if ((FindAttribute(resource.attribute)->places & place) == 0) {
        Error(input, Concat(Describe(place), " cannot be in threadgroup memory"));
      }
    } else if (FindAnnotation(input, "user") == nullptr) {
      Error(input, Concat(Describe(place),
                          " must be a buffer, a texture or a sampler, or have an "
                          "attribute that says what it is"));
    }
  }

  void CheckMeaningOfInput(const ValueDecl& input, Use meaning, ResourceKind resource) {
    const std::string_view name = meaning.attribute->name;
    if (name == "stage_in") {
      const clang::CXXRecordDecl* record = AsUserStruct(input.getType());
      if (record == nullptr) return Error(meaning, "[[stage_in]] needs a struct, passed by value");
      CheckMembers(*record, ByStage(kFetchedInput, kInterpolatedInput, kFetchedInput));
    } else if (meaning.attribute->role == Role::kGridBuiltin) {
      const int lanes =
          IsUnpackedVector(input.getType()) ? ValueTypeName(input.getType()).back() - '0' : 1;
      if (std::exchange(grid_lanes_, lanes).value_or(lanes) != lanes) {
        Error(input, "a kernel's positions and sizes must all have the same number of components");
      }
    } else if (meaning.attribute->role == Role::kSlot) {
      const bool fits =
          name == "color" ? IsStageValue(input.getType()) : name == resource.attribute;
      if (!fits) Error(meaning, Concat("wrong type for ", meaning.Quoted()));
    }
  }

  // Checks the members of a struct that passes between stages.
  void CheckMembers(const clang::CXXRecordDecl& record, Places place) {
    for (const clang::FieldDecl* field : record.fields()) {
      const Use meaning = CheckAttributes(*field, place);
      if (const clang::CXXRecordDecl* nested = AsUserStruct(field->getType()); nested && !meaning) {
        CheckMembers(*nested, place);
        continue;
      }
      if (!IsStageValue(field->getType()) && (!meaning || meaning.attribute->types.empty())) {
        Error(*field, Concat(Describe(place), " must be a scalar or an unpacked vector"));
      }
      if (const auto* user = FindAnnotation(*field, "user")) {
        Take(*field, Concat("user(", WordOf(*user), ')'));
      }
      if (meaning) {
        Take(*field, meaning);
      } else if (place == kFetchedInput) {
        Error(*field, Concat(Describe(place), " needs [[attribute(n)]]"));
      } else if (place == kFragmentOutput) {
        Take(*field, "color(0)");
      }
    }
  }

  void CheckResult() {
    const QualType type = function_.getReturnType();
    if (type->isVoidType()) return;
    if (stage_ == "kernel") return Error(function_, "a kernel must return void");

    const clang::CXXRecordDecl* record = AsUserStruct(type);
    if (record != nullptr)
      CheckMembers(*record, stage_ == "vertex" ? kVertexOutput : kFragmentOutput);
    if (stage_ == "vertex") {
      if (ValueTypeName(type) != "float4" && !taken_.contains("position")) {
        Error(function_, "a vertex function must return a float4, or a struct with [[position]]");
      }
    } else if (record == nullptr && !IsStageValue(type)) {
      Error(function_, "a fragment function must return a scalar, a vector or a struct");
    } else if (taken_.contains("depth") &&
               FindAnnotation(function_, "early_fragment_tests") != nullptr) {
      Error(function_, "a function with [[early_fragment_tests]] cannot return [[depth]]");
    }
  }

  const FunctionDecl& function_;
  std::string_view stage_;
  Reporter& reporter_;
  std::set<std::string> taken_;
  std::optional<int> grid_lanes_;
};

}  // namespace

void CheckSignature(const FunctionDecl& entry_point, Reporter& reporter) {
  SignatureRules(entry_point, reporter).Check();
}

}  // namespace refract::metal
