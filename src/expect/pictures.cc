#include "expect/pictures.h"

#include <algorithm>
#include <cstdlib>
#include <span>

#include "base/concat.h"
#include "expect/scratch.h"
#include "host/errors.h"
#include "host/picture_texels.h"
#include "host/textures.h"
#include "platform/files.h"

namespace refract::expect {
namespace {

using host::Picture;

// Messages count channels in the picture's order, even for a BGRA texture.
const runtime::TexelFormat& ComparedFormat(const host::Contents& texture) {
  return host::PictureFormatOf(*texture.texture->format);
}

bool HaveOneSize(const Picture& first, const Picture& second) {
  return first.width == second.width && first.height == second.height;
}

// Returns an opaque picture that is black where the tolerance is met. The largest error gets full
// brightness, and even the least gets a quarter of it, so that every wrong pixel can be seen.
Picture Difference(const Picture& actual, const Picture& wanted, const Tolerance& tolerance) {
  Picture picture = {.width = actual.width, .height = actual.height, .samples = actual.samples};
  int largest = 1;
  for (size_t at = 0; at < picture.samples.size(); ++at) {
    const uint16_t value = actual.samples[at];
    const uint16_t other = wanted.samples[at];
    const bool is_close = IsClose({ScalarType::kU16, value}, {ScalarType::kU16, other}, tolerance);
    picture.samples[at] = is_close ? 0 : std::abs(value - other);
    largest = std::max<int>(largest, picture.samples[at]);
  }
  constexpr int kDimmest = 64;
  for (size_t at = 0; at < picture.samples.size(); at += Picture::kChannels) {
    uint16_t& alpha = picture.samples[at + 3];
    for (uint16_t& sample : std::span(picture.samples).subspan(at, 3)) {
      const int error = std::max(sample, alpha);
      sample = error == 0 ? 0 : kDimmest + ((UINT8_MAX - kDimmest) * error / largest);
    }
    alpha = UINT8_MAX;
  }
  return picture;
}

// Writes the picture to `path` if that is allowed, and returns a line about it for the failure's
// message.
std::string Leave(const Picture& picture, std::string_view what, const std::string& path,
                  const CaseSettings& settings) {
  try {
    settings.require_writable(path);
  } catch (const host::UsageError& error) {
    return Concat("\n  the ", what, " is not written: ", error.what());
  }
  platform::ReplaceFile(path, host::EncodePng(picture));
  return Concat("\n  the ", what, " is in '", path, '\'');
}

}  // namespace

std::optional<PictureFiles> PictureFilesOf(const ExpectedValues& expected,
                                           const std::string& folder) {
  if (!expected.text.starts_with('@') || !host::IsPngPath(expected.text)) return std::nullopt;
  const std::string path = platform::JoinPath(folder, expected.text.substr(1));
  const std::string stem = platform::JoinPath(platform::FolderOf(path), platform::StemOf(path));
  return PictureFiles{path, stem + ".actual.png", stem + ".difference.png"};
}

std::string ComparePicture(const ExpectedValues& expected, const host::Contents& texture,
                           const std::string& path) {
  const Picture actual = host::ToPicture(texture);
  const Picture wanted = host::ReadPng(path);
  if (!HaveOneSize(actual, wanted)) {
    return Concat('\'', expected.name, "' is ", actual.width, 'x', actual.height, ", but '", path,
                  "' is ", wanted.width, 'x', wanted.height);
  }
  if (const size_t count = host::CountNanPixels(texture); count != 0) {
    return Concat('\'', expected.name, "' has a NaN in ", count,
                  " of its pixels, which no PNG can match");
  }
  const runtime::TexelFormat& format = ComparedFormat(texture);
  std::string problem = Compare(expected.name, host::FromPicture(actual, format),
                                host::FromPicture(wanted, format), expected.tolerance);
  const runtime::TexelFormat& own = *texture.texture->format;
  if (!problem.empty() && (own.encoding != format.encoding || own.stored != format.stored)) {
    Append(problem, "\n  these values and the tolerance count the PNG's steps, from 0 to ",
           actual.largest());
  }
  return problem;
}

std::string LeavePictures(const ExpectedValues& expected, const host::Contents& texture,
                          const PictureFiles& files, const CaseSettings& settings) {
  const Picture actual = host::ToPicture(texture);
  std::optional<Picture> wanted;
  if (platform::Exists(files.expected)) {
    wanted =
        host::ToPicture(host::FromPicture(host::ReadPng(files.expected), ComparedFormat(texture)));
  }
  std::string lines = Leave(actual, "picture", files.actual, settings);
  std::optional<Picture> difference;
  if (wanted && HaveOneSize(actual, *wanted)) {
    difference = Difference(actual, *wanted, expected.tolerance);
    lines += Leave(*difference, "difference", files.difference, settings);
  }
  if (settings.scratch != nullptr) {
    settings.scratch->AddExhibit({Concat("Line ", expected.position.line, ": ", expected.name, ", ",
                                         actual.width, 'x', actual.height),
                                  {wanted ? host::EncodePng(*wanted) : "", host::EncodePng(actual),
                                   difference ? host::EncodePng(*difference) : ""}});
  }
  return lines;
}

}  // namespace refract::expect
