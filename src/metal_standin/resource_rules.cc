// Checks the types of an entry point's buffers and textures (MSL specification, sections 2.9 and
// 2.13).
#include <clang/AST/DeclTemplate.h>

#include <set>

#include "base/concat.h"
#include "metal_standin/rules.h"

namespace refract::metal {
namespace {

using clang::QualType;

constexpr int kMostReadWriteTextures = 8;
constexpr int64_t kReadWriteAccess = 3;  // The value of metal::access::read_write.

bool IsReadWriteTexture(QualType type) {
  const auto* texture =
      clang::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  return texture != nullptr && IsInLibrary(*texture) && texture->getName().starts_with("texture") &&
         texture->getTemplateArgs()[1].getAsIntegral() == kReadWriteAccess;
}

// Looks through the type of one buffer, and through those of the buffers that it points to.
class BufferInspector {
 public:
  // Returns a message that says what is wrong with the type, or "" if it is allowed.
  std::string_view FindFault(QualType contents) {
    if (contents->isPointerType()) return kPointerToPointer;
    Inspect(contents);
    if (has_pointer_to_pointer_) return kPointerToPointer;
    if (has_pointer_ && has_union_) return "a buffer that holds pointers cannot hold a union";
    return is_recursive_ ? "a buffer's type that points to itself crashes Metal 3.1's compiler"
                         : "";
  }

 private:
  static constexpr std::string_view kPointerToPointer =
      "a buffer cannot be, or hold, a pointer to a pointer";

  void Inspect(QualType whole) {
    const clang::Type* type = whole->getBaseElementTypeUnsafe();
    if (type->isPointerType()) {
      has_pointer_ = true;
      has_pointer_to_pointer_ |= type->getPointeeType()->isPointerType();
      return Inspect(type->getPointeeType());
    }
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || IsInLibrary(*record)) return;
    is_recursive_ |= open_.contains(record);
    if (!seen_.insert(record).second) return;
    has_union_ |= record->isUnion();
    open_.insert(record);
    for (const clang::FieldDecl* field : record->fields()) Inspect(field->getType());
    open_.erase(record);
  }

  std::set<const clang::CXXRecordDecl*> seen_, open_;
  bool has_pointer_ = false;
  bool has_pointer_to_pointer_ = false;
  bool has_union_ = false;
  bool is_recursive_ = false;
};

}  // namespace

void CheckResources(const clang::FunctionDecl& entry_point, Reporter& reporter) {
  int read_write_textures = 0;
  for (const clang::ParmVarDecl* parameter : entry_point.parameters()) {
    const QualType type = parameter->getType();
    if (IsReadWriteTexture(type) && ++read_write_textures == kMostReadWriteTextures + 1) {
      reporter.Error(
          parameter->getLocation(),
          Concat("a function has at most ", kMostReadWriteTextures, " read-write textures"));
    }
    if (!type->isPointerType() && !type->isReferenceType()) continue;
    if (NameOf(type->getPointeeType().getAddressSpace()) == "threadgroup") continue;
    const std::string_view fault = BufferInspector().FindFault(type->getPointeeType());
    if (!fault.empty()) reporter.Error(parameter->getLocation(), std::string(fault));
  }
}

}  // namespace refract::metal
