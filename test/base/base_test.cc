#include <gtest/gtest.h>

#include <cmath>
#include <new>
#include <numeric>

#include "base/concat.h"
#include "base/diagnostics.h"
#include "base/error.h"
#include "base/id_set.h"
#include "base/limits.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/reachable_labels.h"
#include "base/stable_list.h"
#include "base/word_index.h"
#include "refract/compiler.h"

namespace refract {
namespace {

TEST(WordIndex, TellsApartWordsThatHashAlike) {
  static constexpr std::array<std::string_view, 4> kWords = {"abcdefg", "", "aXcdefg", "a"};
  static constexpr WordIndex kIndex(kWords);
  EXPECT_EQ(kIndex.Find("abcdefg"), 0);
  EXPECT_EQ(kIndex.Find("aXcdefg"), 2);
  EXPECT_EQ(kIndex.Find("a"), 3);
  EXPECT_EQ(kIndex.Find("aYcdefg"), std::nullopt);
  EXPECT_EQ(kIndex.Find(""), std::nullopt);
}

// Each node leads to the two before it, which is too much for any to absorb.
TEST(ReachableLabels, FindsEachLabelOnceInALongLadder) {
  using NodeId = Id<struct NodeTag>;
  ReachableLabels<NodeId, uint32_t> graph;
  graph.Add(NodeId(0), std::array{0U}, {});
  graph.Add(NodeId(1), std::array{1U, 0U}, {});
  for (uint32_t i = 2; i < 500; ++i)
    graph.Add(NodeId(i), std::array{i}, std::array{NodeId(i - 1), NodeId(i - 2)});
  for (const uint32_t root : {499, 3, 200, 499}) {
    std::vector<uint32_t> expected(root + 1);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(graph.From(NodeId(root)), expected);
  }
}

TEST(StableList, ItemsStayInPlaceAsItOrACopyGrows) {
  StableList<std::string> list;
  list.Add("first");
  StableList<std::string> copy = list;
  const std::string* const first = &copy[0];
  for (uint32_t i = 1; i < 100; ++i) EXPECT_EQ(copy.Add(Concat(i)), i);
  EXPECT_EQ(&copy[0], first);
  EXPECT_EQ(copy[0], "first");
  EXPECT_EQ(copy[99], "99");
  EXPECT_EQ(list.size(), 1U);
}

TEST(IdSet, VisitsEachMemberOnceInOrder) {
  using Key = Id<struct KeyTag>;
  IdSet<Key> set;
  for (const uint32_t index : {64, 5000, 0, 63, 64}) set.Add(Key(index));
  std::vector<uint32_t> visited;
  set.ForEach([&](Key key) { visited.push_back(key.index()); });
  EXPECT_EQ(visited, (std::vector<uint32_t>{0, 63, 64, 5000}));
}

TEST(Numbers, DecodesHalves) {
  EXPECT_EQ(DecodeFloat(0x3C00, 16), 1.0);
  EXPECT_EQ(DecodeFloat(0xC100, 16), -2.5);
  EXPECT_EQ(DecodeFloat(0x7BFF, 16), 65504.0);
  EXPECT_EQ(DecodeFloat(0x0001, 16), 0x1p-24);
  EXPECT_EQ(DecodeFloat(0x0400, 16), 0x1p-14);
  EXPECT_EQ(DecodeFloat(0xFC00, 16), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(DecodeFloat(0x7C01, 16)));
}

TEST(Numbers, RoundsToTheNearestHalfWithTiesToEven) {
  for (uint64_t below = 0; below < 0x7BFF; ++below) {
    const double middle = (DecodeFloat(below, 16) + DecodeFloat(below + 1, 16)) / 2;
    ASSERT_EQ(EncodeFloat(DecodeFloat(below, 16), 16), below);
    ASSERT_EQ(EncodeFloat(std::nextafter(middle, 0), 16), below);
    ASSERT_EQ(EncodeFloat(middle, 16), below + (below % 2));
    ASSERT_EQ(EncodeFloat(-std::nextafter(middle, HUGE_VAL), 16), 0x8000 + below + 1);
  }
  EXPECT_EQ(EncodeFloat(65519.9, 16), 0x7BFFU);
  EXPECT_EQ(EncodeFloat(65520, 16), 0x7C00U);
}

TEST(Numbers, FormatsFloatsShortly) {
  EXPECT_EQ(FormatFloat(1, 32), "1.0");
  EXPECT_EQ(FormatFloat(-0.0, 32), "-0.0");
  EXPECT_EQ(FormatFloat(0.1F, 32), "0.1");
  EXPECT_EQ(FormatFloat(0.1F, 64), "0.10000000149011612");
  EXPECT_EQ(FormatFloat(1e20, 64), "1e+20");
}

TEST(Names, TextsSurviveGrowthAndCopying) {
  Names names;
  const Name first = names.Intern("first");
  const std::string_view text = names[first];
  for (int i = 0; i < 10000; ++i) names.Intern(Concat("name", i));
  EXPECT_EQ(text, "first");
  Names copy = names;
  names = {};
  EXPECT_EQ(copy.Intern("first"), first);
  EXPECT_EQ(copy[copy.Intern("name9999")], "name9999");
  EXPECT_EQ(copy.size(), 10001U);
}

TEST(Names, EveryByteAndTheLengthCount) {
  Names names;
  for (size_t size = 0; size <= 25; ++size) {
    for (size_t changed = 0; changed <= size; ++changed) {
      std::string text(size, 'a');
      if (changed < size) text[changed] = 'b';
      const Name expected(names.size());
      EXPECT_EQ(names.Intern(text), expected) << text;
      EXPECT_EQ(names.Intern(text), expected) << text;
      EXPECT_EQ(names[expected], text);
    }
  }
}

TEST(Names, OurOwnDifferFromTheSources) {
  Names names;
  const Name source = names.Intern("table");
  const Name own = names.InternOwn("table");
  EXPECT_NE(own, source);
  EXPECT_EQ(names.InternOwn("table"), own);
  EXPECT_EQ(names[own], "table");
  EXPECT_FALSE(names.IsOwn(source));
  EXPECT_TRUE(Names(names).IsOwn(own));
}

std::string ErrorAt(const std::string& text, std::string_view word,
                    LineBreaks line_breaks = LineBreaks::kAscii) {
  SourceSet sources;
  sources.Add("other", "x\ny\n");
  const auto begin =
      static_cast<uint32_t>(sources.Add("a.wgsl", text, line_breaks).base + text.rfind(word));
  Diagnostics diagnostics(sources);
  diagnostics.Error({begin, begin + static_cast<uint32_t>(word.size())}, "bad");
  return Format(diagnostics.Take()[0]);
}

TEST(Diagnostics, UnderlinesTheSpanWhateverEndsLines) {
  for (const std::string text : {"a\nlet abc\n", "a\r\nlet abc\r\n", "a\rlet abc"}) {
    EXPECT_EQ(ErrorAt(text, "abc"), "a.wgsl:2:5: error: bad\nlet abc\n    ^~~\n");
  }
  EXPECT_EQ(ErrorAt("a\u2028b", "b", LineBreaks::kUnicode), "a.wgsl:2:1: error: bad\nb\n^\n");
}

TEST(Diagnostics, MarksLineUpUnderTabsAndAccents) {
  EXPECT_EQ(ErrorAt("\té = öl", "öl"), "a.wgsl:1:7: error: bad\n\té = öl\n\t    ^~\n");
}

TEST(Diagnostics, PointsPastTheEnd) {
  EXPECT_EQ(ErrorAt("fn f(", ""), "a.wgsl:1:6: error: bad\nfn f(\n     ^\n");
}

TEST(Diagnostics, ShowsNoControlCharactersAndOnlyPartOfALongLine) {
  EXPECT_EQ(ErrorAt("\x1b[2Jx", "x"), "a.wgsl:1:5: error: bad\n [2Jx\n    ^\n");
  EXPECT_LT(ErrorAt(std::string(9000, ' ') + "x" + std::string(9000, ' '), "x").size(), 500U);
}

TEST(Diagnostics, EachKindOfExceptionHasItsStatusAndCode) {
  const auto outcome = [](auto fail) {
    SourceSet sources;
    Diagnostics diagnostics(sources);
    Status status = Status::kOk;
    try {
      fail();
    } catch (const std::exception&) {
      status = diagnostics.RecordCurrentException();
    }
    return std::pair(status, diagnostics.Take().at(0).code);
  };
  EXPECT_EQ(outcome([] { Refuse({}, "no"); }),
            std::pair(Status::kRejected, DiagnosticCode::kUnsupported));
  EXPECT_EQ(outcome([] { InternalError("oops"); }),
            std::pair(Status::kInternalError, DiagnosticCode::kInternalError));
  EXPECT_EQ(outcome([] { throw std::bad_alloc(); }),
            std::pair(Status::kOutOfMemory, DiagnosticCode::kOutOfMemory));
}

TEST(Diagnostics, ARangeEndsInTheFileWhereItBegins) {
  SourceSet sources;
  const uint32_t first = sources.Add("a", "one\ntwo").base;
  const uint32_t second = sources.Add("b", "three").base;
  Diagnostics diagnostics(sources);
  diagnostics.Error({first, second + 2}, "bad");
  const Diagnostic error = diagnostics.Take()[0];
  EXPECT_EQ(std::pair(error.end_line, error.end_column), std::pair(2U, 4U));
}

TEST(Diagnostics, GivesUpAfterTooManyErrors) {
  SourceSet sources;
  Diagnostics diagnostics(sources);
  for (uint32_t i = 0; i < limits::kMaxErrors; ++i) diagnostics.Error({}, "bad");
  EXPECT_THROW(diagnostics.Error({}, "bad"), Refusal);
}

}  // namespace
}  // namespace refract
