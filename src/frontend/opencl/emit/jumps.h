// Turns `goto` into structured control flow, without copying any code.
//
// One variable, `jump`, is 0 during normal execution. A goto sets it to the number of its label,
// and the function then "seeks" that label. Seeking only moves forward: it skips statements, breaks
// out of loops that do not contain the label, and enters the statement that does. For a backward
// goto, we put a loop around the label and the goto.
//
//   Before:  again: A;                  After:  loop {
//            if (x) goto done;                    jump = 0; A;
//            B;                                   if (x) { jump = 2; break; }
//            if (y) goto again;                   B;
//            C;                                   if (y) jump = 1;
//            done: D;                           } while (jump != 0);
//                                               if (jump == 0) C;
//                                               jump = 0; D;
//
// Each added loop covers only its own gotos and labels. Work-items therefore reconverge after it,
// as they would after a loop in the source, and a barrier there stays in uniform control flow.
#pragma once

#include <vector>

#include "base/id.h"
#include "ir/builder.h"

namespace refract::opencl {

struct Label {
  ir::InstId mark;                // The store of 0 to `jump`, where the label stands.
  std::vector<ir::InstId> gotos;  // Stores to `jump`, in program order.
};

// The labels and gotos of one function. Until Structure has run, code may follow a terminator.
//
// Requires:   every var is at the start of the function; no goto enters a switch or is in a loop's
//             continuing block.
class Jumps {
 public:
  using LabelId = Id<Label>;

  // `state` is a u32 var that starts as 0.
  Jumps(ir::Builder& builder, ir::Value state) : builder_(builder), state_(state) {}

  LabelId AddLabel();
  // Mark places the label at the builder's position, and Goto emits a jump there.
  void Mark(LabelId label);
  void Goto(LabelId label);

  // Rewrites the function so that it has no gotos, and removes unreachable code.
  void Structure();

 private:
  // Maps each loop that Structure adds to the labels that it jumps back to.
  using Repeats = IdMap<ir::InstId, std::vector<ir::InstId>>;

  Repeats AddLoops();
  void RedirectCapturedExits(const Repeats& repeats);

  ir::Builder& builder_;
  ir::Value state_;
  std::vector<Label> labels_;
};

}  // namespace refract::opencl
