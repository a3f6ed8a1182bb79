// The means to print, for the shared printers and for each target's Dialect.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "backend/text/context.h"
#include "base/concat.h"

namespace refract::text {

// A value to print. It gets parentheses unless it binds at least as tightly as `precedence`.
struct Operand {
  ir::Value value;
  Precedence precedence;
};
inline Operand Unary(ir::Value value) { return {value, Precedence::kUnary}; }
inline Operand Postfix(ir::Value value) { return {value, Precedence::kPostfix}; }

// A printer has no state of its own. All printers of a module append to one Context.
class Printer {
 public:
  explicit Printer(Context& context) : context_(context) {}

 protected:
  // Appends text, integers, types' names, values, Operands, and lists of values with commas.
  template <typename... Pieces>
  void Put(const Pieces&... pieces) {
    (PutPiece(pieces), ...);
  }
  // Does the same at the start of a new line.
  template <typename... Pieces>
  void PutLine(const Pieces&... pieces) {
    context_.out.NewLine();
    Put(pieces...);
  }
  void Print(ir::Value value, Precedence context);
  // Prints an operation in the way that all languages share, using the dialect's spellings.
  void PrintCommonForm(ir::InstId inst, Precedence context);
  // Prints a call whose arguments are the instruction's operands.
  void PrintCall(std::string_view callee, ir::InstId inst);

  // Opens a parenthesis if the precedence needs one, and closes it when it goes out of scope.
  class Parentheses {
   public:
    Parentheses(Printer& printer, Precedence context, Precedence own)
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

  // Prints a cast of a scalar. `print` prints the scalar at the precedence that it is given.
  template <typename PrintScalar>
  void PrintCast(ir::TypeId type, Precedence context, PrintScalar print) {
    if (syntax().constructors == Constructors::kCompoundLiterals) {
      const Parentheses parentheses(*this, context, Precedence::kUnary);
      Put('(', type, ')');
      print(Precedence::kUnary);
    } else {
      Put(type, '(');
      print(Precedence::kAny);
      Put(')');
    }
  }
  void PrintCast(ir::TypeId type, ir::Value scalar, Precedence context) {
    PrintCast(type, context, [&](Precedence inner) { Print(scalar, inner); });
  }

  // Prints the memory that a barrier or fence orders, as flags joined by |.
  struct MemoryFlags {
    std::string_view workgroup, storage, texture, none;
  };
  void PrintMemoryFlags(ir::InstId inst, const MemoryFlags& names);

  // Returns the name of a function that is written as text, and defines it on first use. `rest`
  // follows the name. Use this only for what IR cannot express; see passes/polyfills.h.
  template <typename... Pieces>
  std::string_view Helper(std::string_view result, std::string_view name, const Pieces&... rest) {
    if (context_.types.IsNew(name)) {
      Append(context_.helpers, syntax().function_keyword, result, ' ', name, rest..., "\n\n");
    }
    return context_.types.Intern(name);
  }

  // Names a global, or one of the current function's parameters, and returns its declaration as a
  // parameter.
  std::string DeclareParameter(ir::Value value);
  // Whether a function takes the global itself rather than its address.
  bool PassesObject(ir::GlobalId global) const;

  const Syntax& syntax() const { return context_.syntax; }
  Dialect& dialect() const { return *context_.dialect; }
  ir::Module& module() const { return context_.module; }
  ir::Types& types() const { return context_.module.types; }
  std::string_view NameOf(ir::TypeId type) const { return context_.types.NameOf(type); }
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

  Context& context_;

 private:
  void PutPiece(std::string_view text) { context_.out.text += text; }
  void PutPiece(char c) { context_.out.text += c; }
  void PutPiece(std::integral auto number) { AppendPiece(context_.out.text, number); }
  void PutPiece(ir::TypeId type) { context_.out.text += NameOf(type); }
  void PutPiece(ir::Value value) { Print(value, Precedence::kAny); }
  void PutPiece(Operand piece) { Print(piece.value, piece.precedence); }
  void PutPiece(ir::Values values);
};

}  // namespace refract::text
