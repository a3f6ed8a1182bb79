#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "platform/files.h"
#include "platform/process.h"

namespace refract {

// Runs the command in a folder of its own.
class CommandTest : public ::testing::Test {
 protected:
  // `script` is for the shell, in which `refract` is the command under test.
  platform::ProcessResult Shell(const std::string& script) const {
    return platform::RunProcess({"sh", "-c", R"(cd "$1" && PATH="$2:$PATH" && )" + script, "sh",
                                 folder_.path(), platform::FolderOf(REFRACT_COMMAND)},
                                /*limit_in_seconds=*/120);
  }

  // Checks the exit status, and gives all that the script printed.
  std::string Expect(int status, const std::string& script) const {
    const platform::ProcessResult result = Shell(script);
    EXPECT_EQ(result.DescribeEnding(), "exited with status " + std::to_string(status))
        << script << '\n'
        << result.output << result.errors;
    return result.output + result.errors;
  }

  void Write(const std::string& name, std::string_view text) const {
    platform::CreateFolders(platform::FolderOf(folder_.PathOf(name)));
    platform::ReplaceFile(folder_.PathOf(name), text);
  }
  std::string Read(const std::string& name) const {
    return platform::ReadFile(folder_.PathOf(name));
  }
  bool Exists(const std::string& name) const { return platform::Exists(folder_.PathOf(name)); }

 private:
  platform::TemporaryFolder folder_;
};

inline constexpr const char* kScaleShader = R"(
@id(7) override factor: f32 = 2;
@group(0) @binding(1) var<storage, read_write> data: array<f32>;
@group(1) @binding(0) var<storage> unused: array<u32>;
@compute @workgroup_size(1) fn scale(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] *= factor;
}
)";

}  // namespace refract
