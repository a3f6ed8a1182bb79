// Decides which instructions are printed inside the expression that uses them, and which of C's
// loops each loop becomes.
//
// C does not define the order in which operands are evaluated. So we never move an expression that
// reads memory past a write, nor one that writes past a read or a write.
#pragma once

#include <cstdint>

#include "backend/text/summaries.h"
#include "base/id.h"
#include "ir/module.h"

namespace refract::text {

enum class LoopForm : uint8_t {
  kFor,         // for (counter; test; continuing) body
  kDoWhile,     // do body while (continuing)
  kSequence,    // while (test) { body; continuing }, if the body has no `continue`.
  kRotated,     // for (;;) { if (not the first time) continuing; body }
  kContinuing,  // loop { body continuing { continuing } }
};

struct LoopShape {
  LoopForm form = LoopForm::kSequence;
  ir::InstId test;     // A break_unless that goes in the loop's header.
  ir::InstId counter;  // A var that is declared in the header.
};

class Schedule {
 public:
  Schedule(const ir::Module& module, const Summaries& summaries, const Syntax& syntax)
      : module_(module), summaries_(summaries), syntax_(syntax) {}

  // Analyses a function, replacing the results for the previous one.
  void Analyze(const ir::Function& function);

  // Whether the instruction is printed where it is used, instead of as a statement.
  bool IsInlined(ir::InstId inst) const { return nodes_[inst.index()].inlined; }
  // Whether the instruction can be printed as an expression. An `if` can if it fits a ?:, && or ||.
  bool IsExpression(ir::InstId inst) const { return nodes_[inst.index()].kind != Kind::kStatement; }
  bool IsUsed(ir::InstId inst) const { return uses_.Get(inst) != 0; }
  // Whether the instruction is declared before its loop, since the continuing block uses it.
  bool IsHoisted(ir::InstId inst) const { return nodes_[inst.index()].hoisted; }
  LoopShape ShapeOf(ir::InstId loop) const { return shapes_.Get(function_->first_block(loop)); }

  // The first statement at or after `inst` in its block, if there is one.
  ir::InstId StatementFrom(ir::InstId inst) const;
  // The block's statement, if it has exactly one.
  ir::InstId OnlyStatement(ir::BlockId block) const;

 private:
  enum class Kind : uint8_t {
    kStatement,
    kExpression,  // Inlined if it has one use, and can move there.
    // Always inlined, like `a[i]`. If it cannot move as a whole, its operands get variables.
    kRepeatable,
  };

  // Describes an instruction together with everything that is inlined in it.
  struct Node {
    Kind kind = Kind::kStatement;
    ir::Effects effects = ir::Effects::kNone;
    uint8_t depth = 1;
    bool inlined = false;
    bool hoisted = false;
    bool escapes = false;  // A var that is not only loaded and stored.
    uint32_t time = 0;
    uint32_t last_use = 0;
  };

  struct LoopFacts {
    bool in_continuing = false;
    bool has_continue = false;
    bool shares_values = false;  // The continuing block uses something from the body.
  };

  void VisitBlock(ir::BlockId block);
  void Visit(ir::InstId inst);
  void VisitIf(ir::InstId inst);
  void VisitLoop(ir::InstId loop);
  void FindCounters();
  Kind KindOf(ir::InstId inst, ir::Effects effects) const;
  void Use(ir::InstId user, uint32_t index);
  bool CanMove(ir::InstId inst, ir::InstId user, uint32_t index) const;
  void Absorb(ir::InstId user, ir::InstId operand);
  void LeaveOperandsBehind(ir::InstId inst);
  void ShareWithContinuing(ir::InstId inst);
  bool HasOnlySimpleStatements(ir::BlockId block) const;
  Node& node(ir::InstId inst) { return nodes_[inst.index()]; }

  const ir::Module& module_;
  const Summaries& summaries_;
  const Syntax& syntax_;
  const ir::Function* function_ = nullptr;
  IdMap<ir::InstId, uint32_t> uses_;
  std::vector<Node> nodes_;
  IdMap<ir::BlockId, LoopFacts> facts_;   // Keyed by the loop's body.
  IdMap<ir::BlockId, LoopShape> shapes_;  // Keyed by the loop's body.
  std::vector<ir::InstId> loops_;
  ir::InstId innermost_loop_;
  uint32_t nesting_ = 0;
  // A time is a position in program order.
  uint32_t now_ = 0;
  uint32_t last_write_ = 0;
  uint32_t last_access_ = 0;
};

}  // namespace refract::text
