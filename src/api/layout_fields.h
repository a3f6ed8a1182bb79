// Describes a pipeline layout's fields for its JSON and C forms, as serial/reflection_fields.h does
// for reflection.
#pragma once

#include "refract/pipeline.h"
#include "refract/refract_pipeline.h"
#include "serial/reflection_fields.h"

namespace refract {

template <>
struct Fields<LayoutUse> {
  using C = refract_layout_use;
  static void Visit(auto& self, auto& field) {
    auto& [stage, slot] = self;
    field("stage", stage, &C::stage);
    field("slot", slot, &C::slot);
  }
};

template <>
struct Fields<LayoutEntry> {
  using C = refract_layout_entry;
  static void Visit(auto& self, auto& field) {
    auto& [resource, uses] = self;
    field("resource", resource, &C::resource);
    field("uses", uses, CList(&C::uses, &C::use_count));
  }
};

}  // namespace refract
