#include "expect/pictures.h"

#include <algorithm>
#include <cstdlib>

#include "base/concat.h"
#include "host/errors.h"
#include "host/picture_texels.h"
#include "host/textures.h"
#include "platform/files.h"

namespace refract::expect {
namespace {

using host::Picture;

// Returns the difference of each channel, as an opaque picture so that a viewer shows it.
Picture Difference(Picture picture, const Picture& other) {
  for (size_t at = 0; at < picture.samples.size(); at += Picture::kChannels) {
    const auto distance = [&](size_t channel) {
      return std::abs(picture.samples[at + channel] - other.samples[at + channel]);
    };
    for (size_t channel = 0; channel < 3; ++channel) {
      picture.samples[at + channel] = std::max(distance(channel), distance(3));
    }
    picture.samples[at + 3] = picture.largest();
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
                           const PictureFiles& files, const CaseSettings& settings) {
  const Picture actual = host::ToPicture(texture);
  std::string problem;
  if (!platform::Exists(files.expected)) {
    problem = Concat('\'', files.expected, "' is missing");
  } else if (const Picture wanted = host::ReadPng(files.expected);
             wanted.width != actual.width || wanted.height != actual.height) {
    problem = Concat('\'', expected.name, "' is ", actual.width, 'x', actual.height, ", but '",
                     files.expected, "' is ", wanted.width, 'x', wanted.height);
  } else {
    // Messages count channels in the picture's order, even for a BGRA texture.
    const bool is_integer = texture.texture->format->component() == ScalarType::kU32;
    const runtime::TexelFormat& format =
        *runtime::FindTexelFormat(Concat("rgba", actual.bits, is_integer ? "uint" : "unorm"));
    const host::Contents wanted_texels = host::FromPicture(wanted, format);
    problem = Compare(expected.name, host::FromPicture(actual, format), wanted_texels,
                      expected.tolerance);
    if (problem.empty()) return {};
    problem += Leave(Difference(actual, host::ToPicture(wanted_texels)), "difference",
                     files.difference, settings);
  }
  return problem + Leave(actual, "picture", files.actual, settings);
}

}  // namespace refract::expect
