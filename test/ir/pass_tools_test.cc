// Tests the tools that passes share.
#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "ir/analysis.h"
#include "ir/composites.h"
#include "ir/map_operands.h"
#include "ir/queries.h"
#include "ir/rewrite.h"
#include "ir/specializer.h"
#include "ir/text/text.h"
#include "ir/type_parts.h"
#include "ir/validator.h"
#include "ir/value_passer.h"

namespace refract::ir {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Need = ValuePasser::Need;

Module ParseText(const std::string& text) {
  SourceSet sources;
  return Parse(sources.Add("case", text));
}

void ExpectModule(Module& module, const std::string& expected) {
  EXPECT_EQ(Validate(module), "");
  Module parsed = ParseText(expected);
  EXPECT_EQ(Print(module), Print(parsed));
}

// Builds each constant argument into a copy of the callee, which has one parameter.
void SpecializeConstants(Module& module) {
  Specializer<int64_t> specializer(module);
  specializer.Keep(module.entry_points[0].function);
  specializer.Run([&](const auto& instance) {
    Function& function = module[instance.id];
    if (instance.id != instance.source) {
      function.Replace(function.parameters[0], module.Integer(kI32, instance.signature));
      function.parameters.clear();
    }
    ForEach(module, function, {Op::kCall}, [&](Builder&, InstId call) {
      const FunctionId callee = function.operand(call, 0).function();
      const int64_t argument = *module.IntegerOf(function.operand(call, 1));
      function.Rewrite(call, Op::kCall, {specializer.CopyFor(callee, argument, {})});
    });
  });
  Prune(module);
}

TEST(Specializer, MakesOneCopyForEachSignatureAtEveryDepth) {
  Module module = ParseText(R"(
global @out: ptr<private, i32>
func @leaf(%n: i32) { store @out, %n }
func @middle(%n: i32) { call @leaf, %n }
func @main() {
  call @leaf, 1i
  call @middle, 1i
  call @middle, 2i
}
entry compute @main)");
  SpecializeConstants(module);
  ExpectModule(module, R"(
global @out: ptr<private, i32>
func @leaf() { store @out, 1i }
func @middle() { call @leaf }
func @leaf.1() { store @out, 2i }
func @middle.1() { call @leaf.1 }
func @main() {
  call @leaf
  call @middle
  call @middle.1
}
entry compute @main)");
}

TEST(Specializer, RewritesAKeptFunctionOnce) {
  Module module = ParseText("func @main() {}");
  Specializer<bool> specializer(module);
  specializer.Keep(module.functions[0]);
  int rewrites = 0;
  specializer.Run([&](const auto& instance) {
    ++rewrites;
    specializer.Keep(instance.id);
  });
  EXPECT_EQ(rewrites, 1);
}

TEST(Specializer, RefusesCopiesWithoutEnd) {
  Module module;
  const FunctionId id = module.AddFunction("large");
  Builder builder(module, module[id]);
  for (int i = 0; i < 10'000; ++i) builder.Emit(Op::kLocalIndex);
  Specializer<int> specializer(module);
  specializer.Keep(id);
  const auto copy_again = [&](const auto& last) {
    specializer.CopyFor(id, last.signature + 1, {});
  };
  EXPECT_THAT([&] { specializer.Run(copy_again); },
              ThrowsMessage<Refusal>(HasSubstr("a copy of each function")));
}

// Replaces each load with a value that callers pass. The owner of a var passes its initial value.
void PassLoadedValues(Module& module, bool sort) {
  ValuePasser passer(module, [&](FunctionId id, Need need, InstId) -> Value {
    if (module[id].Is(need.subject, Op::kVar)) return module[id].operand(need.subject.inst(), 0);
    return module[id].AddParameter(kI32, module.names.Intern("value"));
  });
  for (const FunctionId id : module.functions) {
    Function& function = module[id];
    passer.Rewrite(id, [&](InstId inst) {
      if (function.op(inst) != Op::kLoad) return;
      function.Replace(inst, passer.Get(id, {function.operand(inst, 0)}, inst));
    });
    if (sort) passer.SortParameters(id, [](Need need) { return need.subject.bits(); });
  }
}

TEST(ValuePasser, TurnsTheNeedOfAParameterIntoThatOfItsArgument) {
  Module module = ParseText(R"(
func @read(%p: ptr<function, i32>) -> i32 {
  %a: i32 = load %p
  %b: i32 = load %p
  %sum: i32 = add %a, %b
  return %sum
}
func @idle() {}
func @middle(%n: i32, %q: ptr<function, i32>) {
  %named: ptr<function, i32> = let %q
  %r: i32 = call @read, %named
  call @idle
}
func @main() {
  %v: ptr<function, i32> = var 7i
  call @middle, 0i, %v
})");
  PassLoadedValues(module, /*sort=*/false);
  ExpectModule(module, R"(
func @read(%p: ptr<function, i32>, %value: i32) -> i32 {
  %sum: i32 = add %value, %value
  return %sum
}
func @idle() {}
func @middle(%n: i32, %q: ptr<function, i32>, %value: i32) {
  %named: ptr<function, i32> = let %q
  %r: i32 = call @read, %named, %value
  call @idle
}
func @main() {
  %v: ptr<function, i32> = var 7i
  call @middle, 0i, %v, 7i
})");
}

TEST(ValuePasser, PassesArgumentsInTheSortedOrder) {
  const std::string globals = "global @a: ptr<private, i32>\nglobal @b: ptr<private, i32>";
  Module module = ParseText(globals + R"(
func @leaf() -> i32 {
  %b: i32 = load @b
  %a: i32 = load @a
  %difference: i32 = sub %b, %a
  return %difference
}
func @caller() {
  %b: i32 = load @b
  %r: i32 = call @leaf
  %s: i32 = add %r, %b
})");
  PassLoadedValues(module, /*sort=*/true);
  ExpectModule(module, globals + R"(
func @leaf(%value: i32, %value.1: i32) -> i32 {
  %difference: i32 = sub %value.1, %value
  return %difference
}
func @caller(%value: i32, %value.1: i32) {
  %r: i32 = call @leaf, %value, %value.1
  %s: i32 = add %r, %value.1
})");
}

TEST(TypePredicate, LooksIntoEveryCompositeButNotThroughPointers) {
  Types types;
  const TypeId matrices = types.Array(types.Matrix(kF16, 2, 2), 3);
  const TypeId holder = types.NaturalStruct({}, {{.type = kI32}, {.type = matrices}});
  const TypeId pointer = types.Pointer(Space::kStorage, holder);
  TypePredicate<> has_half(types, [](TypeId part) { return part == kF16; });
  EXPECT_TRUE(has_half(holder));
  EXPECT_FALSE(has_half(pointer));
  EXPECT_TRUE(HasPartOfKind(types, TypeKind::kMatrix)(holder));
  EXPECT_TRUE(HasPointerInto(types, Space::kStorage)(types.Array(pointer, 2)));
  EXPECT_FALSE(HasPointerInto(types, Space::kFunction)(holder));

  TypePredicate<> outside_arrays(
      types, [](TypeId part) { return part == kF16; },
      [&](TypeId part) { return types[part].is_array(); });
  EXPECT_FALSE(outside_arrays(holder));

  IdMap<TypeId, bool> parts;
  AddWithParts(types, holder, parts);
  EXPECT_TRUE(parts.Get(holder) && parts.Get(kI32) && parts.Get(kF16));
  EXPECT_FALSE(parts.Get(kF32));
}

TEST(TypePredicate, TestsEachTypeOnceAndMergesMasks) {
  Types types;
  TypeId type = types.NaturalStruct({}, {{.type = kU8}, {.type = kU16}});
  for (int level = 0; level < 20; ++level) {
    type = types.NaturalStruct({}, {{.type = type}, {.type = type}});
  }
  int tests = 0;
  TypePredicate<uint32_t> widths(types, [&](TypeId part) {
    ++tests;
    return types[part].bits;
  });
  EXPECT_EQ(widths(type), 8U | 16U);
  EXPECT_EQ(tests, 23);
}

TEST(BuildFromParts, UnrollsOrLoops) {
  const std::string head = "func @f(%p: ptr<function, array<i32, 2>>) {\n";
  for (const bool as_loop : {false, true}) {
    Module module = ParseText(head + "}");
    Builder builder(module, module[module.functions[0]]);
    const Value pointer = builder.function().parameters[0];
    BuildFromParts(builder, builder.TypeInfo(pointer).element, as_loop, [&](Value index) {
      EXPECT_EQ(PartNumber(builder, index).has_value(), !as_loop);
      return builder.Load(builder.Emit(Op::kAccess, {pointer, index}));
    });
    ExpectModule(module, head + (as_loop ? R"(
  %1: ptr<function, array<i32, 2>> = var
  %i: ptr<function, u32> = var 0u
  loop {
    %2: u32 = load %i
    %3: bool = lt %2, 2u
    break_unless %3
    %4: u32 = load %i
    %5: ptr<function, i32> = access %p, %4
    %6: i32 = load %5
    %7: ptr<function, i32> = access %1, %4
    store %7, %6
  } continuing {
    %8: u32 = load %i
    %9: u32 = add %8, 1u
    store %i, %9
  }
  %10: array<i32, 2> = load %1
})"
                                         : R"(
  %1: ptr<function, i32> = access %p, 0u
  %2: i32 = load %1
  %3: ptr<function, i32> = access %p, 1u
  %4: i32 = load %3
  %5: array<i32, 2> = construct %2, %4
})"));
  }
}

TEST(MapOperands, EmitsJustBeforeEachUser) {
  Module module = ParseText("func @f(%x: i32) {\n%a: i32 = add %x, 1i\n%b: i32 = mul 2i, %a\n}");
  MapOperands(module, [](Builder& builder, Value operand) {
    return operand.constant() ? builder.Emit(Op::kLet, {operand}) : operand;
  });
  ExpectModule(module, R"(
func @f(%x: i32) {
  %1: i32 = let 1i
  %a: i32 = add %x, %1
  %2: i32 = let 2i
  %b: i32 = mul %2, %a
})");
}

TEST(Queries, SeeOpsTypesAndAddressesInConstants) {
  const Module module = ParseText(R"(
global @loaded: ptr<constant, i32, read> = 1i
global @held: ptr<constant, i32, read> = 2i
global @holder: ptr<constant, ptr<constant, i32, read>, read> = @held
func @f() { %x: i32 = load @loaded })");
  EXPECT_TRUE(MayUse(module, {Op::kLoad}));
  EXPECT_FALSE(MayUse(module, {Op::kStore}));
  EXPECT_TRUE(HasType(module, [](const Type& type) { return type.is_pointer(); }));
  EXPECT_FALSE(HasType(module, [](const Type& type) { return type.is_matrix(); }));
  EXPECT_FALSE(GlobalsInConstants(module).Get(module.globals[0]));
  EXPECT_TRUE(GlobalsInConstants(module).Get(module.globals[1]));
}

TEST(CallGraph, SeesAGlobalHoweverItBecameAnOperand) {
  const auto reached_after = [](auto edit) {
    Module module = ParseText(R"(
global @g: ptr<private, i32>
func @f(%p: ptr<private, i32>) {
  %q: ptr<private, i32> = let %p
  %x: i32 = load %q
})");
    Function& function = module[module.functions[0]];
    edit(module, function, function[Function::body()].last, module.globals[0]);
    return CallGraph(module).From(module.functions[0]).globals.size();
  };
  EXPECT_EQ(reached_after([](Module&, Function&, InstId, GlobalId) {}), 0U);
  EXPECT_EQ(reached_after(
                [](Module&, Function& f, InstId load, GlobalId g) { f.SetOperand(load, 0, g); }),
            1U);
  EXPECT_EQ(reached_after([](Module&, Function& f, InstId load, GlobalId g) {
              f.Rewrite(load, Op::kLoad, {g});
            }),
            1U);
  EXPECT_EQ(reached_after([](Module&, Function& f, InstId load, GlobalId g) {
              f.Replace(f.previous(load), g);
            }),
            1U);
  EXPECT_EQ(reached_after([](Module& module, Function& f, InstId load, GlobalId g) {
              f.SetOperand(load, 0, module.Address(module[g].type, g, 4));
            }),
            1U);
  EXPECT_EQ(reached_after([](Module&, Function& f, InstId load, GlobalId g) {
              f.SetOperand(load, 0, g);
              f.Remove(load);
            }),
            0U);
}

TEST(LookThrough, StopsAtTheFirstOtherOp) {
  Module module = ParseText(R"(
func @f(%x: i32) -> u32 {
  %a: i32 = let %x
  %b: u32 = convert %a
  %c: u32 = let %b
  return %c
})");
  const Function& function = module[module.functions[0]];
  const Value result = function.operand(function[Function::body()].last, 0);
  EXPECT_TRUE(function.Is(LookThrough(function, result), Op::kConvert));
  EXPECT_EQ(LookThrough(function, result, {Op::kLet, Op::kConvert}), function.parameters[0]);
}

}  // namespace
}  // namespace refract::ir
