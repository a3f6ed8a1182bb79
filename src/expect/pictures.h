// Compares a texture with a PNG file.
#pragma once

#include <optional>
#include <string>

#include "expect/case.h"
#include "expect/directives.h"
#include "host/contents.h"

namespace refract::expect {

// The expected picture, and the two that are written beside it if it does not match.
struct PictureFiles {
  std::string expected;
  std::string actual;
  std::string difference;
};

// Nothing unless a picture is expected. `folder` is that of the test.
std::optional<PictureFiles> PictureFilesOf(const ExpectedValues& expected,
                                           const std::string& folder);

// Gives what is wrong, or nothing.
std::string ComparePicture(const ExpectedValues& expected, const host::Contents& texture,
                           const PictureFiles& files, const CaseSettings& settings);

}  // namespace refract::expect
