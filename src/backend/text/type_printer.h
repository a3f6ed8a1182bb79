// Names types, and defines each the first time that it is named. The dialect has the first say. For
// what it leaves, this prints C's structs, arrays and pointers, with the remedies of type_plan.h.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/text/dialect.h"
#include "backend/text/name_scope.h"
#include "backend/text/type_plan.h"
#include "ir/module.h"

namespace refract::text {

struct Context;

struct MemberLayout {
  std::string_view name;
  uint32_t padding_before = 0;  // The size in bytes of a padding member before this one.
  bool packed = false;
};

class TypePrinter {
 public:
  TypePrinter(Context& context, TypePlan plan, FeatureSet available);

  // Call this once, before any variable is named.
  void NameStructs(NameScope& scope);

  // Returns the type's name, as it is written before a variable's. A pointer to a C array is a
  // pointer to its first element.
  std::string_view NameOf(ir::TypeId id);
  void Declare(std::string& out, const Declaration& declaration);
  // The pointer's space and constness, as in "const device ".
  std::string Qualifiers(ir::TypeId pointer);
  // Returns a typedef of the type that may be at any address and may alias any other type.
  std::string_view UnalignedNameOf(ir::TypeId id);

  // `body` has one member per line. A record that was declared ahead has its typedef already.
  void DefineRecord(std::string_view keyword, std::string_view name, std::string_view body,
                    bool is_declared = false);

  // Whether the type is a struct whose member `at` is an array of its elements.
  bool IsWrapped(ir::TypeId id) const;
  bool IsCArray(ir::TypeId id) const {
    return module_.types[id].is_array() && syntax_.arrays_decay && !IsWrapped(id);
  }
  // Whether pointers to the type go through a may_alias typedef.
  bool NeedsAliasingName(ir::TypeId pointee) const;
  // Unlike NameOf, this does not define the struct.
  std::string_view StructName(ir::TypeId structure) { return structs_[structure].name; }
  const std::vector<MemberLayout>& MembersOf(ir::TypeId structure) {
    return structs_[structure].members;
  }

  const TypePlan& plan() const { return plan_; }
  // Adds the feature to the module's interface, or refuses `what` if the device lacks it.
  void Require(Feature feature, std::string_view what);
  // The location at which a refusal is reported.
  Span span() const { return span_; }
  void set_span(Span span) { span_ = span; }

  // Returns a copy of the text that lives as long as the module.
  std::string_view Intern(std::string_view text) {
    return module_.names[module_.names.Intern(text)];
  }
  // Returns true the first time that it is called with this name.
  bool IsNew(std::string_view name);

 private:
  struct StructLayout {
    std::string_view name;
    std::vector<MemberLayout> members;
    uint32_t tail_padding = 0;
    uint32_t forced_alignment = 0;
    bool misaligned = false;
    bool declared_ahead = false;
  };

  // The qualifier may be empty.
  void DeclareInC(std::string& out, std::string_view qualifier, ir::TypeId id,
                  std::string_view name);
  void AlignVariable(std::string& out, ir::TypeId id, uint32_t stated_alignment);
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

  const ir::Types& types() const { return module_.types; }

  Context& context_;
  ir::Module& module_;
  const Syntax& syntax_;
  TypePlan plan_;
  FeatureSet available_;
  IdMap<ir::TypeId, std::string_view> names_;
  IdMap<ir::TypeId, StructLayout> structs_;
  IdMap<Name, bool> defined_;
  uint32_t open_structs_ = 0;
  std::vector<ir::TypeId> declared_ahead_;
  Span span_;
};

}  // namespace refract::text
