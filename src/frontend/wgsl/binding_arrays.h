// A binding_array becomes one global for each element, as an array of descriptors in SPIR-V input
// does. An index that is known only at run time becomes a switch around each texture op. So no
// target needs to index its resources, and invocations may choose different elements.
//
//   Before:  %p: ptr<handle, texture_2d<f32>> = access checked @maps, %i
//            %t: texture_2d<f32> = load %p
//            %size: vec2<u32> = texture_size %t
//
//   After:   switch %i {
//              case 0u { store %size, (texture_size (load @maps_0)) }
//              default { store %size, (texture_size (load @maps_1)) }
//            }
//
// A function that takes an array, or an element that is chosen at run time, is copied for each
// array that is passed to it. It takes the element's index in place of the element.
//
// Before this pass, a binding_array is an array of handles, a type that only this front end knows.
#pragma once

#include <span>

#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

inline bool IsBindingArray(const ir::Types& types, const ir::Type& type) {
  return type.is_array() && types[type.element].is_handle();
}

void LowerBindingArrays(ir::Module& module, std::span<const BindingArraySize> sizes);

}  // namespace refract::wgsl
