#include "expect/expected_values.h"

#include <optional>
#include <span>
#include <variant>

#include "base/concat.h"
#include "expect/pictures.h"
#include "expect/scratch.h"
#include "host/errors.h"
#include "host/saved_file.h"
#include "platform/files.h"

namespace refract::expect {
namespace {

using Origin = ExpectedValues::Origin;

// Returns a description of the mismatch, or "". It writes nothing.
std::string CompareWithFile(const TestFile& file, const ExpectedValues& expected,
                            const host::Contents& actual) {
  const std::string folder = platform::FolderOf(file.source.name);
  const std::string path = PathOfValues(file, expected);
  if (!platform::Exists(path)) return Concat('\'', path, "' is missing");
  if (PictureFilesOf(expected, folder)) return ComparePicture(expected, actual, path);
  const host::DataFile data = host::ReadDataFile(expected.text, folder, actual.layout);
  if (const auto* list = std::get_if<host::ValueList>(&data)) {
    RequireSomeValue(*list);
    return Compare(expected.name, actual, *list, expected.tolerance);
  }
  return Compare(expected.name, actual, host::ContentsOfFile(data, actual.layout, SIZE_MAX),
                 expected.tolerance);
}

Finding Update(const TestFile& file, const ExpectedValues& expected, const host::Contents& actual) {
  const std::string path = PathOfValues(file, expected);
  bool is_current = false;
  try {
    is_current = CompareWithFile(file, expected, actual).empty();
  } catch (const host::UsageError&) {
    is_current = false;  // It is damaged, or no longer fits the argument's type.
  }
  if (is_current) return {};
  const std::string bytes = host::EncodeForFile(actual, path);
  platform::CreateFolders(platform::JoinPath(platform::FolderOf(path), "."));
  platform::ReplaceFile(path, bytes);
  return {CompareWithFile(file, expected, actual), path};
}

std::string CompareWithFirstDriver(const Scratch& scratch, const ExpectedValues& expected,
                                   const host::Contents& actual) {
  const std::optional<DriverResult> first = scratch.Exchange(expected.position.line, actual.raw());
  if (!first) return {};
  const auto bytes = std::as_bytes(std::span(first->bytes));
  const host::Contents wanted = {actual.layout, runtime::Bytes(bytes.begin(), bytes.end())};
  const std::string problem = Compare(expected.name, actual, wanted, expected.tolerance);
  if (problem.empty()) return {};
  return Concat("the drivers disagree: against the results of ", first->driver, ", ", problem);
}

std::string_view AdviceOnUpdating(const TestFile& file, const ExpectedValues& expected) {
  const bool updates = file.settings.update_goldens;
  if (expected.origin != Origin::kGolden) {
    return updates ? "\n  --update writes this file only if the test calls it golden:@FILE" : "";
  }
  return updates ? "\n  an earlier launch of this run has already written or matched this golden"
                 : "\n  if the result is right, --update accepts it";
}

}  // namespace

std::string PathOfValues(const TestFile& file, const ExpectedValues& expected) {
  return platform::JoinPath(platform::FolderOf(file.source.name),
                            host::FileOfInput(expected.text).value_or(""));
}

Finding Verify(const TestFile& file, const ExpectedValues& expected, const host::Contents& actual) {
  const CaseSettings& settings = file.settings;
  if (expected.origin == Origin::kAgreed)
    return {CompareWithFirstDriver(*settings.scratch, expected, actual)};
  if (expected.origin == Origin::kGolden && settings.update_goldens &&
      settings.scratch->Claim(PathOfValues(file, expected))) {
    return Update(file, expected, actual);
  }
  if (!host::IsFileInput(expected.text)) {
    return {
        Compare(expected.name, actual, host::ParseValueList(expected.text), expected.tolerance)};
  }
  std::string problem = CompareWithFile(file, expected, actual);
  if (problem.empty()) return {};
  if (const auto pictures = PictureFilesOf(expected, platform::FolderOf(file.source.name))) {
    problem += LeavePictures(expected, actual, *pictures, settings);
  }
  return {Concat(problem, AdviceOnUpdating(file, expected))};
}

}  // namespace refract::expect
