// Names types, and defines each the first time that it is named.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/text/name_scope.h"
#include "backend/text/type_plan.h"
#include "ir/module.h"

namespace refract::text {

// MSL is C++. OpenCL C is C, and has neither matrices nor vectors of bools: a matrix is a wrapped
// array of columns, and a bool lane is an int that is 0 or -1.
enum class Syntax : uint8_t { kC, kCpp };

struct MemberLayout {
  std::string_view name;
  uint32_t padding_before = 0;  // The size in bytes of a padding member before this one.
  bool packed = false;
};

class TypePrinter {
 public:
  TypePrinter(ir::Module& module, TypePlan plan, Syntax syntax, FeatureSet available)
      : module_(module), plan_(std::move(plan)), syntax_(syntax), available_(available) {}
  virtual ~TypePrinter() = default;

  // Call this once, before any variable is named.
  void NameStructs(NameScope& scope);

  // Returns the type's name, as it is written before a variable's. A pointer to a C array is a
  // pointer to its first element.
  std::string_view NameOf(ir::TypeId id);
  // Appends a declaration such as "const float weights[4]". The qualifier may be empty.
  void Declare(std::string& out, std::string_view qualifier, ir::TypeId id, std::string_view name);
  // Like Declare, but adds an alignment if the variable's address may be cast to a wider type.
  void DeclareVariable(std::string& out, std::string_view qualifier, ir::TypeId id,
                       std::string_view name, uint32_t stated_alignment);
  // The pointer's space and constness, as in "const device ".
  std::string Qualifiers(ir::TypeId pointer);
  // Returns a typedef of the type that may be at any address and may alias any other type.
  std::string_view UnalignedNameOf(ir::TypeId id);
  virtual std::string_view PackedNameOf(ir::TypeId vector) = 0;
  virtual std::string_view SpaceName(ir::Space space) = 0;

  // `body` has one member per line.
  void DefineRecord(std::string_view keyword, std::string_view name, std::string_view body);

  // Whether the type is a struct whose member `at` is an array of its elements.
  bool IsWrapped(ir::TypeId id) const;
  bool IsCArray(ir::TypeId id) const { return module_.types[id].is_array() && !IsWrapped(id); }
  // Whether pointers to the type go through a may_alias typedef.
  bool NeedsAliasingName(ir::TypeId pointee) const;
  const std::vector<MemberLayout>& MembersOf(ir::TypeId structure) {
    return structs_[structure].members;
  }

  Syntax syntax() const { return syntax_; }
  TypePlan& plan() { return plan_; }
  const std::string& definitions() const { return definitions_; }
  // Notes that the output needs the feature, or refuses `what` if the device lacks it.
  void Require(Feature feature, std::string_view what);
  FeatureSet features() const { return features_; }
  // The location at which a refusal is reported.
  Span span() const { return span_; }
  void set_span(Span span) { span_ = span; }

  // Returns a copy of the text that lives as long as the module.
  std::string_view Intern(std::string_view text) {
    return module_.names[module_.names.Intern(text)];
  }
  // Returns true the first time that it is called with this name.
  bool IsNew(std::string_view name);

 protected:
  // Returns the target's name for a vector, an atomic, a handle or, in C++, a matrix.
  virtual std::string BuiltinNameOf(ir::TypeId id) = 0;
  const ir::Types& types() const { return module_.types; }

 private:
  struct StructLayout {
    std::string_view name;
    std::vector<MemberLayout> members;
    uint32_t tail_padding = 0;
    uint32_t forced_alignment = 0;
    bool misaligned = false;
    bool declared_ahead = false;
  };

  void LayOut(ir::TypeId id, StructLayout& layout) const;
  std::string KeywordFor(ir::TypeId record) const;
  std::string_view Define(ir::TypeId id);
  std::string_view DefineStruct(ir::TypeId id);
  std::string_view DefineArray(ir::TypeId id);
  std::string_view PointeeNameOf(ir::TypeId id);
  std::string_view DeclareAhead(ir::TypeId structure);
  std::string_view IdentifierFor(ir::TypeId id);
  std::string_view Alias(std::string_view prefix, std::string_view type,
                         std::string_view attributes);

  ir::Module& module_;
  TypePlan plan_;
  Syntax syntax_;
  FeatureSet available_;
  IdMap<ir::TypeId, std::string_view> names_;
  IdMap<ir::TypeId, StructLayout> structs_;
  IdMap<Name, bool> defined_;
  uint32_t open_structs_ = 0;
  std::vector<ir::TypeId> declared_ahead_;
  std::string definitions_;
  FeatureSet features_;
  Span span_;
};

}  // namespace refract::text
