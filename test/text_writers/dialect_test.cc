// MSL and OpenCL C are both close to C. These tests give the shared printer two small dialects that
// are not, in order to exercise the capabilities that no target uses yet. Neither is a whole
// writer.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "backend/opencl/spellings.h"
#include "backend/text/printer.h"
#include "backend/text/program_printer.h"
#include "ir/text/text.h"
#include "refract/compiler.h"

namespace refract {
namespace {

using testing::HasSubstr;
using text::Declaration;
using text::Precedence;

constexpr std::string_view kModule = R"(
struct $Pair size 12 align 4 {
  count: u32 at 0
  weights: array<f32, 2> at 4
}

global @out: ptr<storage, array<f32, 4>> binding 0 1
global @total: ptr<private, u32> = 3u

func @bump(%pair: ptr<function, $Pair>, %by: u32) -> u32 {
  %1: ptr<function, u32> = access %pair, 0u
  store %1, %by
  switch %by {
    case 1u, 2u, default {
      store @total, %by
    }
  }
  return %by
}

func @main() {
  %pair: ptr<function, $Pair> = var $Pair(1u)
  %i: ptr<function, u32> = var 0u
  loop {
    %n: u32 = load %i
    %1: u32 = call @bump, %pair, %n
  } continuing {
    %2: u32 = load @total
    %3: bool = lt %2, 4u
    break_unless %3
  }
  loop {
    %4: u32 = load %i
    %5: bool = lt %4, 4u
    break_unless %5
  } continuing {
    store %i, 4u
    store @total, 0u
  }
  %6: u32 = load @total
  %7: bool = eq %6, 0u
  %x: f32 = if %7 {
    yield 1.0f
  } else {
    yield 2.0f
  }
  %8: ptr<storage, f32> = access @out, 0u
  store %8, %x
}
entry compute @main workgroup_size 1u, 1u, 1u
)";

text::Reservation ReservesNothing(std::string_view /*name*/) { return text::Reservation::kFree; }

// The module needs only operators, which all these languages spell alike.
class SmallDialect : public text::Dialect, protected text::Printer {
 public:
  using Printer::Printer;

  std::string_view Spelling(ir::Op op, const ir::Type& type) const override {
    return opencl::kSpellings[op].For(type);
  }
  void PrintOperation(ir::InstId inst, Precedence context) override {
    PrintCommonForm(inst, context);
  }
  std::string BitcastFunction(ir::TypeId to) override {
    return Concat("bitcast<", NameOf(to), '>');
  }
};

class Wgsl final : public SmallDialect {
 public:
  using SmallDialect::SmallDialect;

  static constexpr text::Syntax kSyntax = {.name = "WGSL",
                                           .reservations = ReservesNothing,
                                           .function_keyword = "fn ",
                                           .result_arrow = " -> ",
                                           .unused_result = "_ = ",
                                           .has_conditional_operator = false,
                                           .has_comma_operator = false,
                                           .has_do_while = false,
                                           .has_pointers = true,
                                           .lists_case_labels = true};

  std::string TypeName(ir::TypeId id) override {
    const ir::Type type = types()[id];
    if (type.is_array()) return Concat("array<", NameOf(type.element), ", ", type.count, '>');
    if (type.is_pointer()) return Concat("ptr<function, ", NameOf(type.element), '>');
    if (!type.is_struct()) return id == ir::kBool ? "bool" : id == ir::kU32 ? "u32" : "f32";
    std::string members;
    for (uint32_t index = 0; index < type.count; ++index) {
      Append(members, "  ", context_.types.MembersOf(id)[index].name, ": ",
             NameOf(types().ElementOf(id, index)), ",\n");
    }
    const std::string_view name = context_.types.StructName(id);
    Append(context_.definitions, "struct ", name, " {\n", members, "}\n\n");
    return std::string(name);
  }

  bool Declare(std::string& out, const Declaration& declaration) override {
    if (declaration.global && module()[declaration.global].binding) {
      const Binding binding = *module()[declaration.global].binding;
      Append(out, "@group(", binding.group, ") @binding(", binding.binding,
             ") var<storage, read_write> ");
    } else if (declaration.role != Declaration::Role::kParameter) {
      out += declaration.global                              ? "var<private> "
             : declaration.role == Declaration::Role::kValue ? "let "
                                                             : "var ";
    }
    Append(out, declaration.name, ": ", NameOf(declaration.type));
    return true;
  }

  text::Frame BindEntryPoint(const ir::EntryPoint& /*entry_point*/) override {
    return {.head = "@compute @workgroup_size(1)\nfn "};
  }
};

// It has the default capabilities, and keeps C's forms wherever it can.
class Glsl final : public SmallDialect {
 public:
  using SmallDialect::SmallDialect;

  static constexpr text::Syntax kSyntax = {.name = "GLSL", .reservations = ReservesNothing};

  std::string TypeName(ir::TypeId id) override {
    const ir::Type type = types()[id];
    if (type.is_array()) return Concat(NameOf(type.element), '[', type.count, ']');
    return type.is_pointer() ? Concat("inout ", NameOf(type.element)) : "";
  }

  text::Frame BindEntryPoint(const ir::EntryPoint& /*entry_point*/) override {
    return {.head = "void "};
  }
};

template <typename Dialect>
std::string PrintIn() {
  SourceSet sources;
  ir::Module module = ir::Parse(sources.Add("test.rir", std::string(kModule)));
  const Options options;
  text::Context context(module, Dialect::kSyntax, {}, options.features);
  Dialect dialect(context);
  return text::PrintProgram(context, dialect, options, sources);
}

TEST(Dialect, PrintsWgslThatTheFrontEndAccepts) {
  const std::string code = PrintIn<Wgsl>();
  EXPECT_THAT(
      code,
      HasSubstr("fn bump(pair: ptr<function, Pair>, by: u32) -> u32 {\n  (*pair).count = by;"));
  EXPECT_THAT(code, HasSubstr("case 1u, 2u, default: {"));
  EXPECT_THAT(code, HasSubstr("var pair: Pair = Pair(1u, array<f32, 2>(0.0f, 0.0f));"));
  const Result result = Compile({.name = "test.wgsl", .text = code}, {});
  EXPECT_TRUE(result.ok()) << code;
}

TEST(Dialect, PrintsPlacesInALanguageWithoutPointers) {
  const std::string code = PrintIn<Glsl>();
  EXPECT_THAT(code, HasSubstr("uint total = 3u;\n"));
  EXPECT_THAT(code, HasSubstr("uint bump(inout Pair pair, uint by) {\n  pair.count = by;"));
  EXPECT_THAT(code, HasSubstr("Pair pair = Pair(1u, float[2](0.0f, 0.0f));"));
  EXPECT_THAT(code, HasSubstr("bump(pair, n);"));
}

}  // namespace
}  // namespace refract
