// This folder is the printer that all text targets share, and this header is all that it knows
// about a target. Start here to add one, and at program_printer.h to follow the printing.
//
// The printer chooses names, decides which instructions become statements, and prints control flow,
// operators, calls and memory accesses. It never asks which language it is printing. It reads a
// spelling or a capability from a `Syntax`, or it calls a `Dialect`.
//
// A dialect only prints. If a target cannot say something, a pass rewrites it first; see
// passes/polyfills.h.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/text/reserved_words.h"
#include "ir/module.h"

namespace refract::text {

// How a language makes a vector from its lanes, and a struct or array from its elements.
enum class Constructors : uint8_t {
  kCalls,             // float2(x, y) and Pair(a, b). A cast is float(x).
  kCallsAndBraces,    // float2(x, y) and Pair{a, b}. A cast is float(x).
  kCompoundLiterals,  // (float2)(x, y) and (Pair){a, b}. A cast is (float)x.
};

// The facts about a language that hold for every program. The defaults suit a shading language that
// looks like C, and has neither pointers nor C++'s rules.
struct Syntax {
  std::string_view name;  // For messages.
  Reservations reservations;
  // If set, this replaces C's rule for the form of a name, and C's reserved words are free.
  IdentifierRule is_identifier = nullptr;
  // The target's name for the builtin that this function implements, or empty if it has none. If it
  // has one, we call that and omit the body.
  std::string (*builtin_name)(const ir::Module& module, const ir::Function& function) = nullptr;

  // Spellings. An empty attribute or pragma is left out.

  Constructors constructors = Constructors::kCalls;
  std::string_view function_keyword;  // Starts each function but an entry point.
  std::string_view result_arrow;      // If set, this and the result type follow the parameters.
  std::string_view no_parameters;     // Fills an empty list of parameters.
  std::string_view unused_result;     // Goes before an expression whose value is dropped.
  std::string_view null_pointer;
  std::string_view zeros;  // Initializes a whole struct or array, where braces do that.
  std::string_view never_inline;
  std::string_view no_contraction;  // Starts a function whose products must not fuse with sums.
  std::string_view unroll;
  std::string_view dont_unroll;
  std::string_view line_marker = "#line ";  // Starts a line that gives a place in the source.

  // Capabilities.

  bool has_conditional_operator = true;
  bool has_comma_operator = true;
  bool has_do_while = true;
  // A loop may be `loop { body continuing { ... } }`, and the second block sees the body's names.
  bool has_continuing_blocks = false;
  bool has_matrices = true;  // If false, a matrix is a struct that holds an array of its columns.
  // If false, a function takes the variables that it reaches as further parameters.
  bool has_global_variables = true;
  bool has_global_varyings = true;  // If false, that holds for a stage's inputs and outputs alone.
  // If false, a function takes the built-in inputs that it reads as further parameters.
  bool has_global_inputs = true;
  // If false, a pointer parameter names its object, as `inout` does, and an argument is a place.
  bool has_pointers = false;
  bool has_arrow_operator = false;
  bool has_references = false;
  bool indexes_vectors = true;     // If false, v[i] goes through a pointer to the first lane.
  bool lists_case_labels = false;  // Labels that share a block are written `case 1, 2:`.

  // Rules that the printer must allow for.

  bool cases_fall_through = true;
  bool short_circuits = true;  // If false, some compilers run the right side of && and || anyway.
  bool zeroes_variables = false;  // A variable without an initializer starts as zeros.
  // Only arithmetic may mix a vector with a scalar. A comparison or a bitwise operator may not.
  bool splats_only_in_arithmetic = false;
  bool arrays_decay = false;    // An array is no value, and its name is its address.
  bool needs_typedefs = false;  // A struct's tag is not the name of a type.
  bool promotes_bools = false;  // `a & b` on bools is an int, which overloads can tell from a bool.
  // An object's address space and alignment are part of its type, so `c ? a : b` and `a.member`
  // sometimes need a copy of the object.
  bool qualifies_objects = false;
  bool forbids_casts_in_constants = false;  // A constant's initializer cannot cast a pointer.
};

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

// A name and its type, without any initializer.
struct Declaration {
  enum class Role : uint8_t {
    kValue,      // It is never assigned to.
    kTemporary,  // It is assigned to, but its address is never taken.
    kParameter,
    kVariable,
  };
  Role role;
  ir::TypeId type;  // For a variable, this is the type of its contents.
  std::string_view name;
  uint32_t alignment = 0;  // The alignment that the source promises for a variable.
  ir::GlobalId global;     // Set if the variable is a global.
};

// What surrounds the statements of a function.
struct Frame {
  std::string head;  // The text before the function's name.
  std::vector<std::string> parameters;
  std::string tail;  // The text after the parameters.
  std::vector<std::string> prologue;
  std::vector<std::string> exit;  // If not empty, these statements replace each return.
};

// The names that go with a three-lane vector that has no room for a fourth lane; see TypePlan.
enum class Packed : uint8_t {
  kType,
  kPack,         // The function that turns a vector into that type.
  kUnpack,       // The function that turns it back.
  kConstructor,  // Takes three constants. If it is empty, braces do that.
};

// What a target prints in its own way. An implementation also derives from Printer, which has the
// means to print.
class Dialect {
 public:
  virtual ~Dialect() = default;

  // Types and declarations.

  // Returns a type's name, after appending any definition to Context::definitions. It is called
  // once for each type in use. For a scalar, struct, array or pointer, an empty name asks for C's.
  virtual std::string TypeName(ir::TypeId id) = 0;
  // Appends the declaration, or returns false to ask for C's form, `const float weights[4]`.
  virtual bool Declare(std::string& /*out*/, const Declaration& /*declaration*/) { return false; }
  // Returns the qualifier with which C's forms put a variable or a pointee in this space.
  virtual std::string_view SpaceName(ir::Space /*space*/) { return {}; }
  // It is called only if the TypePlan packs vectors.
  virtual std::string_view PackedName(ir::TypeId /*vector*/, Packed /*what*/) { return {}; }

  // Runs once the structs have their names, and before functions and globals get theirs. It may
  // name an entry point, or append a global's declaration to Context::variables and give it a
  // symbol.
  virtual void DeclareInterface() {}

  // Functions.

  // Returns an entry point's frame, and gives a symbol to each of its parameters. Unless the
  // language has them globally, it also gives one to each built-in input and to each global that
  // comes from the host. A global that gets none becomes a local variable of the entry point.
  virtual Frame BindEntryPoint(const ir::EntryPoint& entry_point) = 0;
  // Returns what goes before the name in a call to one of the module's own functions.
  virtual std::string_view CalleeQualifier(ir::InstId /*call*/) const { return {}; }

  // Expressions. Each is printed with parentheses unless it binds as tightly as `context`.

  // Returns the operator or function that is exactly this op, or nothing. `type` is the
  // instruction's ir::SpellingType.
  virtual std::string_view Spelling(ir::Op op, const ir::Type& type) const = 0;
  // Prints the ops that have no plain spelling, such as conversions, built-in inputs, atomics and
  // texture ops. It hands all others to Printer::PrintCommonForm.
  virtual void PrintOperation(ir::InstId inst, Precedence context) = 0;
  // Returns the function that gives a value's bits as this type.
  virtual std::string BitcastFunction(ir::TypeId to) = 0;
  // Prints a constant, or returns false to ask for the common form, which has C's literals.
  virtual bool PrintConstant(ir::Value /*constant*/, Precedence /*context*/) { return false; }
  // Prints the value after the = of a variable's declaration, or returns false for the common form.
  virtual bool PrintInitializer(ir::Value /*value*/) { return false; }
  // Returns a function through which a constant must pass, if it is in braces inside a function.
  virtual std::string_view ElementWrapper(ir::TypeId /*element*/) { return {}; }
};

}  // namespace refract::text
