#pragma once

#include <span>

#include "ir/module.h"

namespace refract::spirv_reader {

// Makes a function that was just read look more like its source. `variables` are vars at the start
// of its body, each with a constant as its initial value.
//
//   Before:  %i = var 0                       After:  %both = if %a { yield %b } else { yield false
//   }
//            %both = var false                        %i = var %first
//            if %a { store %both, %b }                loop {
//            else { store %both, false }                break_unless %more
//            store %i, %first
//            loop {
//              if %more {} else { break }
void Tidy(ir::Module& module, ir::Function& function, std::span<const InstId> variables);

}  // namespace refract::spirv_reader
