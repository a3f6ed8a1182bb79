#include "expect/scratch.h"

#include <filesystem>
#include <functional>

#include "base/concat.h"
#include "platform/files.h"

namespace refract::expect {

std::string Scratch::PathOf(const std::string& key) const {
  return platform::JoinPath(folder_, Concat(std::hash<std::string>()(key)));
}

bool Scratch::Claim(const std::string& golden) const {
  const std::filesystem::path file = std::filesystem::absolute(platform::FollowLinks(golden));
  return std::filesystem::create_directory(
      PathOf("golden " + std::filesystem::weakly_canonical(file).string()));
}

}  // namespace refract::expect
