#include "base/union_find.h"

#include <gtest/gtest.h>

namespace refract {
namespace {

TEST(UnionFind, NamesEachSetByItsLowestMember) {
  UnionFind sets;
  EXPECT_EQ(sets.Add(4), 0U);
  EXPECT_EQ(sets.Unite(3, 2), 2U);
  EXPECT_EQ(sets.Add(2), 4U);
  EXPECT_EQ(sets.Unite(5, 1), 1U);
  EXPECT_EQ(sets.Find(3), 2U);
  EXPECT_EQ(sets.Unite(3, 5), 1U);
  EXPECT_EQ(sets.Find(2), 1U);
  EXPECT_EQ(sets.Find(0), 0U);
  EXPECT_EQ(sets.Find(4), 4U);
}

TEST(UnionFind, FollowsALongChainWithoutRecursion) {
  constexpr uint32_t kCount = 300'000;
  UnionFind sets;
  sets.Add(kCount);
  for (uint32_t number = kCount - 1; number > 0; --number) sets.Unite(number, number - 1);
  EXPECT_EQ(sets.Find(kCount - 1), 0U);
}

}  // namespace
}  // namespace refract
