#include "support/pass_files.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/diagnostics.h"
#include "ir/text/text.h"
#include "ir/validator.h"
#include "platform/files.h"
#include "platform/native_path.h"

namespace refract::test {
namespace {

using Pass = std::function<void(const PassInput&)>;

constexpr std::string_view kSeparator = "// EXPECT:\n";

bool IsUpdating() {
  const std::vector<std::string> arguments = testing::internal::GetArgvs();
  return std::ranges::find(arguments, "--update") != arguments.end();
}

class PassFileTest : public testing::Test {
 public:
  PassFileTest(std::string path, Pass pass) : path_(std::move(path)), pass_(std::move(pass)) {}

 private:
  void TestBody() override {
    const std::string text = platform::ReadFile(path_);
    const size_t split = std::min(text.find(kSeparator), text.size());
    const std::string input = text.substr(0, split);
    SourceSet sources;
    ir::Module module = Parse(sources, input);
    ASSERT_EQ(ir::Validate(module), "") << "in the input of " << path_;
    const std::string output = RunPass({module, input, sources});
    if (IsUpdating()) {
      platform::ReplaceFile(path_, Concat(input, kSeparator, output));
    } else {
      EXPECT_EQ(Concat(kSeparator, output), text.substr(split)) << path_;
    }
  }

  ir::Module Parse(SourceSet& sources, const std::string& text) const {
    try {
      return ir::Parse(sources.Add(path_, text));
    } catch (const Refusal&) {
      Diagnostics diagnostics(sources);
      diagnostics.RecordCurrentException();
      throw std::runtime_error(Format(diagnostics.Take()[0]));
    }
  }

  std::string RunPass(const PassInput& input) const {
    ir::Module& module = input.module;
    try {
      pass_(input);
    } catch (const Refusal& refusal) {
      return Concat("error: ", refusal.what(), '\n');
    }
    EXPECT_EQ(ir::Validate(module), "") << "after the pass, in " << path_;
    std::string output = ir::Print(module);
    SourceSet sources;
    EXPECT_EQ(ir::Print(Parse(sources, output)), output) << "the text does not read back";
    for (const Feature feature : module.interface.features.List()) {
      Append(output, "// The device needs ", FeatureName(feature), ".\n");
    }
    return output;
  }

  std::string path_;
  Pass pass_;
};

class MissingFilesTest : public testing::Test {
 public:
  explicit MissingFilesTest(const std::string& folder)
      : folder_(std::filesystem::absolute(folder)) {}

 private:
  void TestBody() override {
    FAIL() << "there are no .rir files in " << folder_
           << "; add one, or run this program in its own folder of test/";
  }

  std::filesystem::path folder_;
};

}  // namespace

PassFiles::PassFiles(const std::string& folder, const Pass& pass) {
  std::vector<std::filesystem::path> paths;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".rir") paths.push_back(entry.path());
  }
  if (paths.empty()) {
    testing::RegisterTest(folder.c_str(), "has_files", nullptr, nullptr, __FILE__, __LINE__,
                          [=]() -> testing::Test* { return new MissingFilesTest(folder); });
  }
  std::ranges::sort(paths);
  for (const std::filesystem::path& path : paths) {
    const std::string file = platform::TextOf(path);
    testing::RegisterTest(folder.c_str(), platform::StemOf(file).c_str(), nullptr, nullptr,
                          file.c_str(), 1,
                          [=]() -> testing::Test* { return new PassFileTest(file, pass); });
  }
}

}  // namespace refract::test
