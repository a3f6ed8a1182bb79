// Compares a texture with a PNG file.
#pragma once

#include <optional>
#include <string>

#include "expect/case.h"
#include "expect/directives.h"
#include "host/contents.h"

namespace refract::expect {

// The paths of the expected picture, and of the two pictures that are written beside it on a
// mismatch.
struct PictureFiles {
  std::string expected;
  std::string actual;
  std::string difference;
};

// Returns nothing unless `expected` names a PNG file. `folder` is the test file's folder.
std::optional<PictureFiles> PictureFilesOf(const ExpectedValues& expected,
                                           const std::string& folder);

// Returns a description of the mismatch, or "" if the pictures match.
std::string ComparePicture(const ExpectedValues& expected, const host::Contents& texture,
                           const std::string& path);

// After a mismatch, writes the actual picture and the difference. Returns lines that say where.
std::string LeavePictures(const ExpectedValues& expected, const host::Contents& texture,
                          const PictureFiles& files, const CaseSettings& settings);

}  // namespace refract::expect
