// Gives each binding_array its size, and makes each texture op choose its element itself. So no
// function takes an array, and the writers can see which index a handle has.
//
//   Before:  %t: texture_2d<f32> = load (access checked @maps, %i)
//            call @width, %t
//
//   After:   call @width.1, %i       (whose texture ops take `load (access checked @maps, %index)`)
//
// A function that takes an array, or an element that is chosen at run time, is copied for each
// array that is passed to it. passes/shader/index_binding_arrays.h says what the targets then get.
#pragma once

#include <span>

#include "ir/module.h"
#include "refract/options.h"

namespace refract::wgsl {

void LowerBindingArrays(ir::Module& module, std::span<const BindingArraySize> sizes,
                        const Safety& safety);

}  // namespace refract::wgsl
