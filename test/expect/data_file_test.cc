// What "@FILE" makes of text lists, NumPy arrays and raw bytes, and the files that --save writes.

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "host/contents.h"
#include "host/errors.h"
#include "host/saved_file.h"
#include "platform/files.h"
#include "support/saved_forms.h"

namespace refract::host {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using enum ScalarType;
using namespace std::string_literals;

// An open array of scalars, or of vectors that are aligned to four lanes.
Layout ArrayOf(ScalarType scalar, uint32_t lanes = 1) {
  const uint32_t size = InfoOf(scalar).bits / 8;
  std::vector<DataType> types = {{DataType::Kind::kScalar, scalar, size}};
  if (lanes > 1) {
    types.push_back({.kind = DataType::Kind::kVector,
                     .size = 4 * size,
                     .element = 0,
                     .count = lanes,
                     .stride = size});
  }
  const uint32_t array = AddArrayType(types, types.size() - 1, 0);
  return {types, array};
}

// The values that the file gives, or the error.
std::string Read(const std::string& name, std::string_view bytes,
                 const Layout& layout = ArrayOf(kF32), const std::string& mark = "@") {
  const platform::TemporaryFolder folder;
  platform::ReplaceFile(folder.PathOf(name), bytes);
  try {
    return ParseContents(mark + name, layout, folder.path(), SIZE_MAX).ToString();
  } catch (const UsageError& error) {
    return error.what();
  }
}

std::string Npy(const std::string& type, const std::string& shape, const std::string& data,
                const std::string& fortran_order = "False") {
  const std::string header =
      "{'descr': " + type + ", 'fortran_order': " + fortran_order + ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + data;
}

TEST(TextLists, GiveTheirValuesHoweverTheyAreLaidOut) {
  for (const char* text :
       {"1.5\n-2\n3\n4\n", "1.5, -2, 3, 4", "1.5,-2,\n3,4,\n", "1.5;-2\n3;4\n", "1.5\t-2\n3\t4\n",
        "  1.5  -2\n\n 3 4", "x,y\n1.5,-2\n3,4\n", "\"x\",\"y\"\n\"1.5\",\"-2\"\n\"3\",\"4\"\n",
        "# Saved by NumPy.\n1.500e+00 -2.000e+00\n3 4 # The last.\n", "[[1.5, -2],\n [3, 4]]\n",
        "1.5, -2, 3..4\n", "1.5,-2\r\n3,4\r\n\x1A"}) {
    for (const char* name : {"v.csv", "v.TXT", "mes données.dat", "values"}) {
      EXPECT_EQ(Read(name, text), "1.5, -2.0, 3.0, 4.0") << name << ": " << text;
    }
  }
  for (const auto& [form, text] : SavedForms("1.5,-2\n3,4\n")) {
    EXPECT_EQ(Read("v.csv", text), "1.5, -2.0, 3.0, 4.0") << form;
  }
}

TEST(TextLists, ThatAreWrongOrAmbiguousAreRefused) {
  const std::pair<std::string, const char*> cases[] = {
      {"1,2\n3,x\n", "line 2: 'x' is not a number"},
      {"1,,2\n", "line 1: a value is missing"},
      {"1,\n3,4\n", "line 1: a value is missing"},
      {"NA\n1\n", "line 1: 'NA' is not a number"},
      {"1\n#N/A\n3\n", "line 2: '#N/A' is not a number"},
      {"1,5;2,5\n", "line 1: the number at '1,5' has a comma"},
      {"\"1,234\",2\n", "has a comma"},
      {"1,(2.5)\n", "line 1: '(2.5)' is in parentheses"},
      {"x,y\n1,\n2,\n", "line 2: a value is missing"},
      {"x,y\n", "it holds no values"},
      {"1,2\n3,\0004\n"s, "line 2"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(Read("v.csv", text), AllOf(HasSubstr("v.csv"), HasSubstr(message)));
  }
  EXPECT_THAT(Read("v.txt", "1 2.5\n", ArrayOf(kI32)), HasSubstr("2.5 is not a value of type i32"));
  for (const auto& [form, text] : Utf16Forms("1,2\n3,4\n")) {
    EXPECT_THAT(Read("v.txt", text), HasSubstr("UTF-16")) << form;
  }
}

TEST(RawFiles, KeepTheirBytes) {
  EXPECT_EQ(Read("v.dat", "\0\0\xC0\x3F"s), "1.5");
  EXPECT_EQ(Read("v.dat", "1\0\0\0\n\0\0\0"s, ArrayOf(kU32)), "49, 10");
  EXPECT_EQ(Read("v.bin", "1 2\n", ArrayOf(kU32)), "171057201");
  EXPECT_EQ(Read("v.csv", "1 2\n", ArrayOf(kU32), "raw:@"), "171057201");
  EXPECT_EQ(Read("prose.txt", "Hi!\n", ArrayOf(kU8)), "72, 105, 33, 10");
  EXPECT_EQ(Read("list.txt", "72 105\n", ArrayOf(kU8)), "72, 105");
}

TEST(RawFiles, AreNotTakenFromTextOfAnyName) {
  EXPECT_EQ(Read("v.out", "1.25"), "1.25");
  for (const char* text : {"% a\n% b\n1 2 3\n", "1.5f, 2.5f\n", "1|2|3|4\n"}) {
    EXPECT_THAT(Read("v.dat", text), StartsWith("cannot read values")) << text;
  }
}

TEST(RawFiles, AreNotTakenFromPicturesOrArchives) {
  EXPECT_THAT(Read("v.dat", "\x89PNG\r\n\x1A\n"), HasSubstr("only a texture"));
  EXPECT_THAT(Read("v.npz", "PK\3\4"), HasSubstr("a .npz file is not supported"));
}

TEST(NumpyArrays, AreConvertedToTheBuffersType) {
  const std::tuple<const char*, std::string, const char*> cases[] = {
      {"'<f4'", "\0\0\xC0\x3F"s, "1.5"},
      {"'>f4'", "\x3F\xC0\0\0"s, "1.5"},
      {"'<f8'", "\0\0\0\0\0\0\xF8\x3F"s, "1.5"},
      {"'<f2'", "\0\x3E"s, "1.5"},
      {"'>i2'", "\xFF\xFE", "-2.0"},
      {"'<u8'", "\0\1\0\0\0\0\0\0"s, "256.0"},
      {"'|b1'", "\1", "1.0"},
      {"'<c8'", "\0\0\xC0\x3F\0\0\0\x40"s, "1.5, 2.0"},
  };
  for (const auto& [type, data, values] : cases) {
    EXPECT_EQ(Read("v.npy", Npy(type, "(1,)", data)), values) << type;
  }
  EXPECT_EQ(Read("v.bin", Npy("'|u1'", "()", "\7")), "7.0");
}

TEST(NumpyArrays, AreReadByRowsInEitherOrder) {
  const Layout points = ArrayOf(kU32, 3);
  EXPECT_EQ(Read("v.npy", Npy("'|u1'", "(2, 3)", "\1\2\3\4\5\6"), points), "1, 2, 3, 4, 5, 6");
  EXPECT_EQ(Read("v.npy", Npy("'|u1'", "(2, 3)", "\1\4\2\5\3\6", "True"), points),
            "1, 2, 3, 4, 5, 6");
  EXPECT_THAT(Read("v.npy", Npy("'|u1'", "(3, 2)", "\1\2\3\4\5\6"), points),
              HasSubstr("its rows have 2 values, but an element holds 3"));
}

TEST(NumpyArrays, ThatAreWrongAreRefused) {
  EXPECT_THAT(Read("v.npy", Npy("'|i1'", "(1,)", "\xFF"), ArrayOf(kU32)), HasSubstr("-1 is not"));
  EXPECT_THAT(Read("v.npy", Npy("'<U1'", "(1,)", "abcd")), HasSubstr("dtype '<U1'"));
  EXPECT_THAT(Read("v.npy", Npy("[('x', '|u1')]", "(1,)", "a")), HasSubstr("structured"));
  const std::string whole = Npy("'|u1'", "(2,)", "ab");
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(Read("v.npy", whole.substr(0, size)), StartsWith("cannot read values")) << size;
  }
}

TEST(SavedFiles, ReadBackTheSame) {
  const Layout points = ArrayOf(kF32, 3);
  const Contents contents = ParseContents("0.1, -0, inf, 4, 5, 1e-40", points, "", SIZE_MAX);
  for (const char* name : {"v.npy", "v.csv", "v.tsv", "v.bin", "v.txt"}) {
    EXPECT_EQ(Read(name, EncodeForFile(contents, name), points), contents.ToString()) << name;
  }
  EXPECT_THAT(EncodeForFile(contents, "v.csv"), StartsWith("0.1,-0.0,inf\n4.0,"));
  EXPECT_THAT(EncodeForFile(contents, "v.npy"),
              HasSubstr("{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3, ), }"));
}

}  // namespace
}  // namespace refract::host
