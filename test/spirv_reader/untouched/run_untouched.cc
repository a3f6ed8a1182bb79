// Runs expectation files on Vulkan with each module as its compiler wrote it, in place of Refract's
// translation. That makes the driver's own reading of the module the reference: a value that passes
// here and on the other drivers is the same in both. Refract supplies only the reflection.
//
//   run_untouched FILE...

#include <exception>
#include <memory>
#include <span>
#include <string>

#include "base/concat.h"
#include "expect/checks.h"
#include "platform/files.h"
#include "runtime/drivers/drivers.h"
#include "tools/refract/command_line.h"

namespace refract {
namespace {

class UntouchedDevice : public runtime::Device {
 public:
  UntouchedDevice(runtime::Device& vulkan, const expect::TestFile& file)
      : vulkan_(vulkan), file_(file) {}

  std::unique_ptr<runtime::Program> CreateProgram(const std::string& /*code*/,
                                                  const Reflection& reflection) override {
    // Refract builds in the values that this module must get as specialization constants.
    Reflection described = reflection;
    for (Override& constant : described.overrides) {
      constant.is_kept = true;
      constant.slot.index = constant.id.value();
    }
    const bool is_fragment = reflection.entry_points.at(0).stage == Stage::kFragment;
    return vulkan_.CreateProgram((is_fragment ? file_.modules.back() : file_.program()).text,
                                 described);
  }

  const runtime::DeviceInfo& info() const override { return vulkan_.info(); }
  std::unique_ptr<runtime::Buffer> CreateBuffer(size_t size) override {
    return vulkan_.CreateBuffer(size);
  }
  bool Supports(const runtime::TextureDescription& description) const override {
    return vulkan_.Supports(description);
  }
  std::unique_ptr<runtime::Texture> CreateTexture(
      const runtime::TextureDescription& description) override {
    return vulkan_.CreateTexture(description);
  }
  void Draw(const runtime::Drawing& drawing) override { vulkan_.Draw(drawing); }
  runtime::Ticket Submit() override { return vulkan_.Submit(); }
  void Wait(runtime::Ticket ticket) override { vulkan_.Wait(ticket); }

 private:
  runtime::Device& vulkan_;
  const expect::TestFile& file_;
};

// A file that the device cannot run is a failure too, since it would then have no reference.
bool Passes(const std::string& path, runtime::Device& vulkan) {
  const expect::CaseSettings settings = {.apply_flags = tool::ApplyFlags,
                                         .require_writable = [](const std::string& /*path*/) {}};
  expect::TestFile file = {.source = expect::LoadTestSource(path), .settings = settings};
  file.ReadDirectives();
  UntouchedDevice device(vulkan, file);
  const auto [verdict, details] = expect::CheckRuns(file, device);
  const bool passes = verdict == expect::Outcome::Verdict::kPassed;
  platform::WriteStandardOutput(
      Concat(passes ? "pass " : "FAIL ", path, " (untouched) ", details, '\n'));
  return passes;
}

}  // namespace
}  // namespace refract

int main(int count, char** words) try {
  const auto vulkan = refract::runtime::FindDriver("vulkan")->open({.validate = true});
  bool all_pass = true;
  for (const char* path : std::span(words, count).subspan(1)) {
    all_pass &= refract::Passes(path, *vulkan);
  }
  return all_pass ? 0 : 1;
} catch (const std::exception& error) {
  refract::platform::WriteStandardOutput(refract::Concat(error.what(), '\n'));
  return 1;
}
