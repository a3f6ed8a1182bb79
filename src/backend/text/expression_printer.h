// Prints values as C expressions. expression_printer.cc prints operations, print_places.cc prints
// memory accesses, and print_constants.cc prints constants and initializers. Each target subclasses
// the printer for its own builtins.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "backend/text/context.h"
#include "base/concat.h"

namespace refract::text {

// C's levels of precedence, loosest first.
enum class Precedence : uint8_t {
  kAny,
  kConditional,
  kLogicalOr,
  kLogicalAnd,
  kBitwise,  // Mixtures of &, ^ and | get parentheses, which readers and compilers both expect.
  kComparison,
  kShift,
  kAdditive,
  kMultiplicative,
  kUnary,
  kPostfix,
};

// A value to print. It gets parentheses unless it binds at least as tightly as `precedence`.
struct Operand {
  ir::Value value;
  Precedence precedence;
};
inline Operand Unary(ir::Value value) { return {value, Precedence::kUnary}; }
inline Operand Postfix(ir::Value value) { return {value, Precedence::kPostfix}; }

// The symbol is empty if an instruction is not written with an operator.
struct BinaryOperator {
  std::string_view symbol;
  Precedence precedence = Precedence::kAny;
};

// Returns the mask to XOR with an invocation's lane to find its partner in a quad swap.
inline uint32_t QuadSwapMask(ir::Op op) {
  return op == ir::Op::kQuadSwapX ? 1 : op == ir::Op::kQuadSwapY ? 2 : 3;
}

void ReplaceAll(std::string& text, std::string_view from, std::string_view to);

class ExpressionPrinter {
 public:
  explicit ExpressionPrinter(Context& context) : context_(context) {}
  virtual ~ExpressionPrinter() = default;

  // Appends text, integers, types' names, values and Operands.
  template <typename... Pieces>
  void Put(const Pieces&... pieces) {
    (PutPiece(pieces), ...);
  }

  // Prints the expression that the instruction computes, even if its result has a name.
  virtual void PrintOperation(ir::InstId inst, Precedence context);
  void PrintNegation(ir::Value condition);
  // Prints the value after the = of a declaration.
  void PrintInitializer(ir::Value value);
  void PrintStore(ir::InstId store);
  // Prints the assignment to one element that completes an insert. The statement printer has
  // already copied the composite into a variable.
  void PrintInsertion(ir::InstId insert);

  // Whether a function takes the global itself rather than its address.
  bool PassesObject(ir::GlobalId global) const;

 protected:
  // Opens a parenthesis if the precedence needs one, and closes it when it goes out of scope.
  class Parentheses {
   public:
    Parentheses(ExpressionPrinter& printer, Precedence context, Precedence own)
        : out_(own < context ? &printer.context_.out.text : nullptr) {
      if (out_ != nullptr) *out_ += '(';
    }
    Parentheses(const Parentheses&) = delete;
    Parentheses& operator=(const Parentheses&) = delete;
    ~Parentheses() {
      if (out_ != nullptr) *out_ += ')';
    }

   private:
    std::string* out_;
  };

  virtual std::string_view Spelling(ir::Op op, const ir::Type& type) const = 0;
  // The functions that turn a three-lane vector into its packed type, and back.
  virtual std::string_view Packer(ir::TypeId vector) = 0;
  virtual std::string_view Unpacker(ir::TypeId vector) = 0;
  virtual std::string BitcastFunction(ir::TypeId to) = 0;
  // What goes before the name in a call to one of the module's own functions.
  virtual std::string_view CalleeQualifier(ir::InstId /*call*/) const { return ""; }

  // Defines a helper function on first use, and returns its name. The name is "rf_" and the stem,
  // followed by the type's name if the text uses "$T". In the text, "$name" stands for the helper's
  // name, "$T" for the type, "$S" for a vector's lane type, and "$I" for a vector of as many ints.
  std::string_view Helper(std::string_view stem, ir::TypeId type, std::string_view text);

  void PrintCall(std::string_view callee, ir::InstId inst);
  void PrintBinary(ir::InstId inst, Precedence context);
  // The memory that a barrier or fence orders, as flags joined by |.
  struct MemoryFlags {
    std::string_view workgroup, storage, texture, none;
  };
  void PrintMemoryFlags(ir::InstId inst, const MemoryFlags& names);
  // Prints a cast of a scalar. `print` prints the scalar at the precedence that it is given.
  template <typename Print>
  void PrintCast(ir::TypeId type, Precedence context, Print print) {
    if (is_cpp()) {
      Put(type, '(');
      print(Precedence::kAny);
      Put(')');
    } else {
      const Parentheses parentheses(*this, context, Precedence::kUnary);
      Put('(', type, ')');
      print(Precedence::kUnary);
    }
  }
  void PrintCast(ir::TypeId type, ir::Value scalar, Precedence context) {
    PrintCast(type, context, [&](Precedence inner) { Print(scalar, inner); });
  }
  void PrintIndex(ir::Value index);
  void PrintLaneName(const ir::Type& vector, ir::Value lane);
  void Print(ir::Value value, Precedence context);

  bool is_cpp() const { return context_.types.syntax() == Syntax::kCpp; }
  // Whether the type is a vector of bools, which OpenCL C holds as a mask of ints.
  bool IsMask(const ir::Type& type) const {
    return !is_cpp() && type.is_vector() && type.of_bools();
  }
  Context& shared() const { return context_; }
  ir::Module& module() const { return context_.module; }
  ir::Types& types() const { return context_.module.types; }
  const ir::Function& function() const { return *context_.function; }
  ir::Value operand(ir::InstId inst, uint32_t index) const {
    return function().operand(inst, index);
  }
  ir::TypeId TypeOf(ir::Value value) const { return module().TypeOf(function(), value); }
  ir::Type TypeInfo(ir::Value value) const { return types()[TypeOf(value)]; }
  // Whether the value is such an instruction, and is printed where it is used.
  bool IsInlined(ir::Value value, ir::Op op) const {
    return function().Is(value, op) && context_.schedule.IsInlined(value.inst());
  }

 private:
  enum class Use : uint8_t { kRead, kWrite };

  void PutPiece(std::string_view text) { context_.out.text += text; }
  void PutPiece(char c) { context_.out.text += c; }
  void PutPiece(std::integral auto number) { AppendPiece(context_.out.text, number); }
  void PutPiece(ir::TypeId type) { context_.out.text += context_.types.NameOf(type); }
  void PutPiece(ir::Value value) { Print(value, Precedence::kAny); }
  void PutPiece(Operand piece) { Print(piece.value, piece.precedence); }

  // Operations.
  void PrintSpelled(ir::InstId inst, Precedence context);
  void PrintClamp(ir::InstId clamp);
  void PrintUnary(ir::InstId inst, std::string_view symbol, Precedence context);
  void PrintOperator(ir::InstId inst, BinaryOperator binary, Precedence context);
  void PrintConditional(ir::Value condition, ir::Value if_true, ir::Value if_false, ir::InstId inst,
                        Precedence context);
  void PrintChoice(ir::Value value, Precedence context);
  void PrintFunctionCall(ir::InstId call);
  void PrintExtract(ir::InstId extract, Precedence context);
  void PrintSelector(ir::TypeId composite, ir::Value index);
  void PrintPointerConversion(ir::InstId inst, Precedence context);
  BinaryOperator OperatorOf(ir::InstId inst) const;
  bool IsPromoted(const ir::Type& type) const;
  ir::Value WithoutSplat(ir::Value value) const;

  // Places.
  void PrintLoad(ir::InstId load, Precedence context);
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
  void PrintLane(ir::Value value);
  ir::ValueList ElementsOf(ir::Value composite) const;
  bool IsAggregate(ir::TypeId type) const;
  void DefineConstant(ir::GlobalId global);

  Context& context_;
  enum class Definition : uint8_t { kNone, kBegun, kDeclared };
  IdMap<ir::GlobalId, Definition> defined_constants_;
  bool in_program_constant_ = false;
};

}  // namespace refract::text
