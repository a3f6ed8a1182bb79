// Prints values as expressions. expression_printer.cc prints operations, print_places.cc prints
// memory accesses, and print_constants.cc prints constants and initializers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/text/printer.h"

namespace refract::text {

// The symbol is empty if an instruction is not written with an operator.
struct BinaryOperator {
  std::string_view symbol;
  Precedence precedence = Precedence::kAny;
};

class ExpressionPrinter : Printer {
 public:
  using Printer::Printer;

  // Prints the value's name, or its expression if it has none.
  void PrintValue(ir::Value value, Precedence context);
  // Prints the expression that the instruction computes, even if its result has a name.
  void PrintOperation(ir::InstId inst, Precedence context);
  void PrintNegation(ir::Value condition);
  // Prints the value after the = of a declaration.
  void PrintInitializer(ir::Value value);
  // Whether a variable starts with this value even if its declaration does not say so.
  bool GoesWithoutSaying(ir::Value initial) const {
    return syntax().zeroes_variables && module().IsZero(initial) &&
           TypeInfo(initial).is_composite();
  }
  // Prints the assignment to one element that completes an insert. The statement printer has
  // already copied the composite into a variable.
  void PrintInsertion(ir::InstId insert);
  // Returns a global's declaration, with its initializer and without a semicolon.
  std::string DeclareGlobal(ir::GlobalId global);

 private:
  enum class Use : uint8_t { kRead, kWrite };

  // Operations.
  void PrintSpelled(ir::InstId inst, Precedence context);
  void PrintBinary(ir::InstId inst, BinaryOperator binary, Precedence context);
  void PrintUnary(ir::InstId inst, std::string_view symbol, Precedence context);
  void PrintOperator(ir::InstId inst, BinaryOperator binary, Precedence context);
  void PrintConditional(ir::Value condition, ir::Value if_true, ir::Value if_false, ir::InstId inst,
                        Precedence context);
  void PrintChoice(ir::Value value, Precedence context);
  void PrintFunctionCall(ir::InstId call);
  void PrintIntrinsicCall(ir::InstId call, std::string_view text);
  void PrintExtract(ir::InstId extract);
  void PrintSelector(ir::TypeId composite, ir::Value index, std::string_view dot = ".");
  void PrintIndex(ir::Value index);
  void PrintLanes(const ir::Type& vector, ir::Values lanes);
  void PrintPointerConversion(ir::InstId inst, Precedence context);
  BinaryOperator OperatorOf(ir::InstId inst) const;
  bool IsPromoted(const ir::Type& type) const;
  ir::Value WithoutSplat(ir::Value value, BinaryOperator binary) const;

  // Places.
  void PrintLoad(ir::InstId load, Precedence context);
  void PrintStore(ir::InstId store);
  void PrintPacked(ir::Value value, bool packed);
  bool PrintCompoundAssignment(ir::Value pointer, ir::Value value);
  void PrintAccessedPlace(ir::InstId load_or_store, Use use, Precedence context);
  void PrintPlace(ir::Value pointer, Use use, Precedence context);
  void PrintDeclaredPlace(ir::Value pointer, Use use, Precedence context);
  void PrintAccess(ir::InstId access, Use use);
  void PrintAddress(ir::Value pointer, Precedence context);
  void PrintCastOperand(ir::Value value);
  void PrintPlainAddress(ir::Value pointer, Precedence context);
  void PrintLanePointer(ir::Value vector_pointer, Precedence context);
  void PrintOffset(ir::InstId offset, Precedence context);
  void PrintPointerArgument(ir::GlobalId global);
  bool IsObject(ir::Value pointer) const;
  bool LosesAliasing(ir::Value pointer) const;
  bool IsLane(ir::Value pointer) const;
  bool IsPackedMember(ir::Value pointer) const;
  bool IsPackedMember(ir::TypeId composite, ir::Value index) const;
  bool NeedsPackedView(ir::Value pointer, Use use) const;

  // Constants and constructors.
  void PrintConstant(ir::Value constant, Precedence context);
  void PrintPointerConstant(ir::Value constant, Precedence context);
  void PrintInteger(ir::Value constant, Precedence context);
  void PrintFloat(ir::Value constant, Precedence context);
  void PrintConstructor(ir::Value composite, Precedence context);
  void PrintBraces(ir::Value aggregate);
  void PrintMember(ir::Value value, bool packed);
  ir::ValueList ElementsOf(ir::Value composite) const;
  bool IsAggregate(ir::TypeId type) const;
  void DefineAtProgramScope(ir::GlobalId global);

  enum class Definition : uint8_t { kNone, kBegun, kAhead, kDeclared };
  IdMap<ir::GlobalId, Definition> defined_globals_;
  bool in_program_constant_ = false;
  size_t values_printed_ = 0;
};

}  // namespace refract::text
