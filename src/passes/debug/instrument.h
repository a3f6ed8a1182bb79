#pragma once

// This folder makes a program report on itself: it carries out WGSL's `print` and `assert`, and
// adds the checks of Options::sanitize. Start with the pass below, whose one walk calls the rest.
//
// The added code uses only ordinary ops, private variables and 32-bit atomics on printf's buffer,
// so every target can write it. No check changes where the program's own control flow goes.

#include "ir/module.h"
#include "ir/pass.h"
#include "ir/properties.h"

namespace refract::passes {

// An invocation keeps its first fault in private variables, which makes each check short. It copies
// that fault to the buffer as it ends, unless another invocation has done so first.
//
//   Before:  %q: i32 = div %a, %b
//
//   After:   %zero: bool = eq %b, 0i
//            %safe: i32 = select %zero, 1i, %b
//            %q: i32 = div %a, %safe
//            if %zero { <store the message's number, %a and %b, if @fault is empty> }
//            ...
//            call @publish_fault
//
// Requires:   the WGSL front end has made each `print` and `assert` a call of a function of its
//             own. That function's `intrinsic` is the builtin's name, and each parameter is named
//             with the source text of its argument.
// Guarantees: no such function remains; an entry point that reports has printf's buffer; with
//             Options::sanitize, an access or a division that is reported does no harm.
void Instrument(ir::Module& module, const Options& options, Diagnostics& diagnostics);

inline constexpr ir::Pass kInstrument = {
    .name = "instrument",
    .run = Instrument,
    .needs_no = ir::kUnpruned | ir::kProgramVariables | ir::kDescribedInterface,
    .adds = ir::kForeignOps | ir::kArrayLengths | ir::kEqualities | ir::kWorkgroupSizeQueries};

bool IfInstrumented(const ir::Module& module, const Options& options);

}  // namespace refract::passes
