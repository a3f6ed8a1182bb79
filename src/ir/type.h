#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/id.h"
#include "base/intern_table.h"
#include "base/names.h"
#include "base/span.h"
#include "base/stable_list.h"
#include "ir/texture.h"
#include "ir/value.h"

namespace refract::ir {

enum class TypeKind : uint8_t {
  kVoid,
  kBool,
  kSigned,
  kUnsigned,
  kFloat,
  kVector,  // 2, 3, 4, 8 or 16 lanes.
  kMatrix,  // 2 to 4 columns, which are float vectors.
  kArray,
  kStruct,
  kAtomic,
  kPointer,
  kTexture,
  kSampler,
  kComparisonSampler,
  kSubgroupMatrix,  // A matrix that is spread over a subgroup. It has no parts that code can name.
};

enum class Space : uint8_t {
  kFunction,   // Locals; OpenCL's private.
  kPrivate,    // Globals with a copy for each invocation.
  kWorkgroup,  // OpenCL's local.
  kStorage,    // OpenCL's global.
  kUniform,
  kConstant,   // OpenCL's constant: a kernel's read-only buffer, or a global with an initialiser.
  kImmediate,  // Push constants.
  kHandle,     // Textures and samplers.
  kInput,
  kOutput,
  kGeneric,  // Any of function, workgroup and storage.
  kDevice,   // Storage reached by a 64-bit device address.
};

// The place that a subgroup matrix can take in a product.
enum class MatrixUse : uint8_t { kLeft, kRight, kResult };

// Every type has the size and alignment that both source languages give it in memory, with two
// exceptions. A three-lane vector has WGSL's size, so OpenCL's fourth lane is padding in the array
// or struct around it. A bool has WGSL's four bytes, so an OpenCL bool becomes a u8 wherever a
// program can observe its bytes.
struct Type {
  TypeKind kind = TypeKind::kVoid;
  TypeKind scalar_kind = TypeKind::kVoid;  // For a scalar, vector or matrix.
  uint8_t bits = 0;                        // The scalar's width; 1 for a bool.
  Space space = Space::kFunction;          // For a pointer.
  Access access = Access::kReadWrite;      // For a pointer.
  Texture texture;
  MatrixUse use = MatrixUse::kLeft;  // For a subgroup matrix.
  // The type of a vector's lane, a matrix's column, an array's element, an atomic's integer, a
  // pointer's pointee, or the component of a texture or a subgroup matrix.
  TypeId element;
  uint32_t count = 0;    // Lanes, columns, elements or members; 0 for a runtime-sized array.
  Value override_count;  // An array's count, if overrides decide it. `count` is 1 until then.
  uint32_t size = 0;     // A runtime-sized array counts as one element.
  uint32_t alignment = 1;
  uint32_t struct_index = 0;

  bool is_scalar() const { return kind == scalar_kind && kind != TypeKind::kVoid; }
  bool is_vector() const { return kind == TypeKind::kVector; }
  bool is_matrix() const { return kind == TypeKind::kMatrix; }
  bool is_array() const { return kind == TypeKind::kArray; }
  bool is_runtime_array() const { return is_array() && count == 0; }
  bool is_struct() const { return kind == TypeKind::kStruct; }
  bool is_pointer() const { return kind == TypeKind::kPointer; }
  bool is_composite() const { return kind >= TypeKind::kVector && kind <= TypeKind::kStruct; }
  bool is_float_atomic() const { return kind == TypeKind::kAtomic && count != 0; }
  bool is_subgroup_matrix() const { return kind == TypeKind::kSubgroupMatrix; }
  bool is_handle() const {
    return kind >= TypeKind::kTexture && kind <= TypeKind::kComparisonSampler;
  }

  // These look at the scalar, so they hold for vectors and matrices too.
  bool of_bools() const { return scalar_kind == TypeKind::kBool; }
  bool of_signed() const { return scalar_kind == TypeKind::kSigned; }
  bool of_unsigned() const { return scalar_kind == TypeKind::kUnsigned; }
  bool of_integers() const { return of_signed() || of_unsigned(); }
  bool of_floats() const { return scalar_kind == TypeKind::kFloat; }

  uint32_t lanes() const { return is_vector() ? count : 1; }
  // For a subgroup matrix, whose size is that of all its components.
  uint32_t rows() const { return size / alignment / count; }
};

struct Member {
  Name name;
  TypeId type;
  uint32_t offset = 0;
};

// Structs are nominal: two with the same members are different types. A struct stores its whole
// layout, and a member of a packed struct may be misaligned.
struct Struct {
  Name name;
  Span span;
  std::vector<Member> members;  // In order of offset.
  bool is_union = false;        // Members overlap, all at offset 0.
};

// The scalar types have the same ids in every module.
inline constexpr TypeId kVoid{0}, kBool{1}, kI8{2}, kU8{3}, kI16{4}, kU16{5}, kI32{6}, kU32{7},
    kI64{8}, kU64{9}, kF16{10}, kF32{11}, kF64{12};
// WGSL's abstract integer. It is an i64 that constant evaluation never lets wrap. Only constants
// have this type.
inline constexpr TypeId kAbstractInt{13};

// A module's types, interned: two ids are equal if the types are.
class Types {
 public:
  Types();

  // Returns a copy, because adding a type would invalidate a reference.
  Type operator[](TypeId id) const { return types_[id]; }
  uint32_t size() const { return types_.size(); }

  static TypeId Scalar(TypeKind kind, uint32_t bits);
  // Returns the scalar itself if `lanes` is 1.
  TypeId Vector(TypeId scalar, uint32_t lanes);
  TypeId Matrix(TypeId scalar, uint32_t columns, uint32_t rows);
  // The caller has checked that the array is smaller than 4 GiB.
  TypeId Array(TypeId element, uint32_t count);
  TypeId RuntimeArray(TypeId element) { return Array(element, 0); }
  TypeId OverrideSizedArray(TypeId element, Value count);
  TypeId Atomic(TypeId integer);
  // An atomic u32 that holds the bits of an f32. Ops see the integer, and reflection the float.
  TypeId FloatAtomic();
  // The caller has checked that the matrix is smaller than 4 GiB.
  TypeId SubgroupMatrix(MatrixUse use, TypeId component, uint32_t columns, uint32_t rows);
  TypeId Pointer(Space space, TypeId pointee, Access access = Access::kReadWrite);
  TypeId TextureOf(TypeId component, Texture texture);
  TypeId Sampler(bool comparison = false);

  // A struct is declared and defined in separate steps, so that it can hold pointers to itself.
  TypeId DeclareStruct(Name name, Span span = {});
  void DefineStruct(TypeId id, std::vector<Member> members, uint32_t size, uint32_t alignment,
                    bool is_union = false);
  // Declares and defines a struct, placing each member at the next offset that suits its alignment.
  TypeId NaturalStruct(Name name, std::vector<Member> members);
  // The reference stays valid when more types are added.
  const Struct& StructOf(TypeId id) const { return structs_[types_[id].struct_index]; }
  void ForgetNames();  // Of all structs and their members.
  bool IsUnion(TypeId id) const { return types_[id].is_struct() && StructOf(id).is_union; }

  // Whether the type is a binding array: an array of textures or of samplers.
  bool IsBindingArray(TypeId id) const {
    return types_[id].is_array() && types_[types_[id].element].is_handle();
  }

  // The scalar of a scalar, vector or matrix.
  TypeId ScalarOf(TypeId id) const;
  // The same shape with another scalar.
  TypeId WithScalar(TypeId id, TypeId scalar);
  // The same shape with unsigned integers of the same width.
  TypeId UnsignedLike(TypeId id);
  // The same space and access with another pointee.
  TypeId WithPointee(TypeId pointer, TypeId pointee);
  TypeId Pointee(TypeId pointer) const { return types_[pointer].element; }

  // The type and the byte offset of a composite's element. ElementOf needs `index` only for a
  // struct.
  TypeId ElementOf(TypeId composite, uint32_t index = 0) const;
  uint32_t OffsetOf(TypeId composite, uint32_t index) const;
  // The distance between neighbours of this type in an array.
  uint32_t Stride(TypeId element) const;

 private:
  TypeId Intern(const Type& type);
  TypeId InternVector(TypeId scalar, uint32_t lanes);

  Arena<Type> types_;
  StableList<Struct> structs_;
  InternTable table_;
  // Nearly every expression asks for one of these, so they skip the hash table.
  std::array<std::array<TypeId, 5>, kAbstractInt.index() + 1> vectors_;  // By scalar and lanes.
  IdMap<TypeId, TypeId> latest_pointers_;                                // By pointee.
};

// The space's name in the text form, such as "workgroup".
std::string_view SpaceName(Space space);

}  // namespace refract::ir
