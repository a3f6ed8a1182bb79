// This folder turns `goto` into structured control flow, without copying any code. A front end
// emits labels and gotos through the class below, and then calls Structure.
//
// One variable, `jump`, is 0 during normal execution. A goto sets it to the number of its label,
// and the function then "seeks" that label. Seeking only moves forward: it skips statements, breaks
// out of loops that do not contain the label, and enters the statement that does. The label sets
// `jump` to 0 again.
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
// Structure has four steps:
//
//   1. It puts a loop around each backward goto and its label. The loop repeats only while a label
//      is sought, so seeking forward to the loop's end leads back to the label.
//   2. An added loop would capture a `break` or `continue` that was meant for a construct outside
//      it. Each of those becomes a forward goto.
//   3. It guards the code between each goto and its label with tests of `jump` (seek_labels.h).
//   4. The new loops and guards can put a value out of scope for its later uses. Such a value is
//      passed through a variable.
//
// Each added loop covers only its own gotos and labels. Invocations therefore reconverge after it,
// as they would after a loop in the source, and a barrier there stays in uniform control flow.
#pragma once

#include <vector>

#include "base/id.h"
#include "ir/builder.h"
#include "ir/gotos/seek_labels.h"

namespace refract::ir {

// The labels and gotos of one function. Until Structure has run, code may follow a terminator.
//
// Requires:   every var is at the start of the function; no goto enters a switch or is in a loop's
//             continuing block.
class Gotos {
 public:
  using LabelId = Id<Label>;

  // `state` is a u32 var that starts as 0.
  Gotos(Builder& builder, Value state) : builder_(builder), state_(state) {}

  LabelId AddLabel();
  // Mark places the label at the builder's position, and Goto emits a jump there.
  void Mark(LabelId label);
  void Goto(LabelId label);

  // Rewrites the function so that it has no gotos, and removes unreachable code.
  void Structure();

 private:
  Repeats AddLoops();
  void RedirectCapturedExits(const Repeats& repeats);

  Builder& builder_;
  Value state_;
  std::vector<Label> labels_;
};

}  // namespace refract::ir
