#include "expect/unified_diff.h"

#include <gtest/gtest.h>

namespace refract::expect {
namespace {

TEST(UnifiedDiff, ShowsThreeLinesAroundAChange) {
  EXPECT_EQ(UnifiedDiff("a\nb\nc\nd\ne\nf\ng\nh\ni\n", "a\nb\nc\nd\nE\nf\ng\nh\ni\n"),
            "@@ -2,7 +2,7 @@\n b\n c\n d\n-e\n+E\n f\n g\n h\n");
  EXPECT_EQ(UnifiedDiff("a\n", "a\n"), "");
  EXPECT_EQ(UnifiedDiff("", "a\n"), "@@ -0,0 +1 @@\n+a\n");
}

TEST(UnifiedDiff, JoinsChangesOnlyIfTheirContextsTouch) {
  EXPECT_EQ(UnifiedDiff("x\n1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\n5\n6\ny\n"),
            "@@ -1,7 +1,7 @@\n-x\n 1\n 2\n 3\n 4\n 5\n 6\n+y\n");
  EXPECT_EQ(UnifiedDiff("x\n1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n4\n5\n6\n7\ny\n"),
            "@@ -1,4 +1,3 @@\n-x\n 1\n 2\n 3\n@@ -6,3 +5,4 @@\n 5\n 6\n 7\n+y\n");
}

}  // namespace
}  // namespace refract::expect
