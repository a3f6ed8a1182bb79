#include "ir/op_table.h"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string_view>

#include "ir/builtin.h"

namespace refract::ir {
namespace {

struct Cost {
  Op op{};
  int cycles = 0;
};

TEST(OpTable, TakesRowsInAnyOrder) {
  constexpr OpTable<Cost> kCosts = {{Op::kSin, 8}, {Op::kAdd, 1}};
  static_assert(kCosts[Op::kAdd].cycles == 1 && kCosts[Op::kSin].cycles == 8);
  EXPECT_EQ(kCosts[Op::kMul].cycles, 0);
}

TEST(OpTable, RefusesASecondRowForAnOp) {
  OpTable<Cost> costs = {{Op::kAdd, 1}};
  EXPECT_THROW(costs.Add({Op::kAdd, 2}), std::logic_error);
}

TEST(OpTable, MakesSetsFromTheRowsCategories) {
  constexpr OpSet kOps = OpsIn(Category::kAtomic, Category::kShift);
  for (const OpInfo& row : kOpTable.rows()) {
    EXPECT_EQ(kOps.Has(row.op), row.name.starts_with("atomic_") || row.name.starts_with("shl") ||
                                    row.name.starts_with("shr"))
        << row.name;
    EXPECT_EQ(FindOp(row.name), row.op);
  }
}

TEST(Builtin, HasTheKindOfItsName) {
  Names names;
  const auto kind_of = [&](std::string_view name) {
    return Builtin::Named(names, names.Intern(name)).kind;
  };
  EXPECT_EQ(kind_of("fma"), BuiltinKind::kFma);
  EXPECT_EQ(kind_of("fmax"), BuiltinKind::kOther);
  EXPECT_EQ(kind_of("add_sat"), BuiltinKind::kAddSat);
  EXPECT_EQ(kind_of("convert_int4_sat_rte"), BuiltinKind::kSaturatingConversion);
  EXPECT_EQ(kind_of("convert_float_rtz"), BuiltinKind::kOther);
  EXPECT_EQ(kind_of("sub_group_all"), BuiltinKind::kSubgroupFunction);
}

}  // namespace
}  // namespace refract::ir
