// Runs kernels.wgsl on Vulkan: as other compilers translated it, and then as Refract does.

#include <stdexcept>
#include <utility>

#include "platform/files.h"
#include "refract/compiler.h"
#include "runtime/slots.h"
#include "runtime/vulkan/vulkan.h"
#include "tools/kernel_benchmark/comparison.h"

namespace refract::kernel_benchmark {
namespace {

class VulkanSession final : public Session {
 public:
  // If a folder is given, its KERNEL.spv is run in place of Refract's code. That module must keep
  // the source's bindings, and name its entry point `main`.
  VulkanSession(std::string path, std::string folder)
      : path_(std::move(path)), folder_(std::move(folder)) {}

  std::string Name() const override {
    return (folder_.empty() ? "Refract" : folder_) + ", on " + device_->info().name;
  }

  void AddLaunch(const Launch& launch) override {
    std::vector<BufferId> bound = launch.buffers;
    if (launch.integer) bound.push_back(CreateBuffer(runtime::BytesOf(*launch.integer)));

    const Result compiled = Translate(launch.kernel);
    runtime::Launch planned;
    for (size_t axis = 0; axis < launch.global.size(); ++axis) {
      planned.workgroup_count[axis] = launch.global[axis] / launch.local[axis];
    }
    for (const Resource& resource : compiled.reflection.entry_points.front().resources) {
      const auto [index, size] = bound.at(resource.binding->binding);
      planned.arguments.emplace_back(runtime::BufferRange{buffers_[index].get(), 0, size});
    }
    launches_.emplace_back(device_->CreateProgram(compiled.code, compiled.reflection), planned);
  }

  void Run(size_t runs) override {
    for (size_t run = 0; run < runs; ++run) {
      for (const auto& [program, launch] : launches_) program->Dispatch(0, launch);
    }
    device_->Wait(device_->Submit());
  }

  void Clear() override {
    launches_.clear();
    buffers_.clear();
  }

 private:
  Result Translate(const std::string& kernel) const {
    Result result = Compile({Language::kWgsl, path_, platform::ReadFile(path_)},
                            {.entry_point = kernel, .features = device_->info().features});
    if (!result.ok()) throw std::runtime_error(Format(result.diagnostics.front()));
    if (folder_.empty()) return result;
    result.code = platform::ReadFile(folder_ + '/' + kernel + ".spv");
    result.reflection.entry_points.front().target_name = "main";
    return result;
  }

  BufferId CreateBuffer(std::span<const std::byte> contents) override {
    buffers_.emplace_back(device_->CreateBuffer(contents.size()))->Write(0, contents);
    return {buffers_.size() - 1, contents.size()};
  }

  void Read(BufferId buffer, std::span<std::byte> contents) override {
    buffers_[buffer.index]->Read(0, contents);
  }

  std::string path_;
  std::string folder_;
  std::unique_ptr<runtime::Device> device_ = runtime::OpenVulkan({});
  std::vector<std::unique_ptr<runtime::Buffer>> buffers_;
  std::vector<std::pair<std::unique_ptr<runtime::Program>, runtime::Launch>> launches_;
};

Sessions Open(const std::vector<std::string>& files) {
  Sessions sessions;
  for (const std::string& folder : std::span(files).subspan(1)) {
    sessions.push_back(std::make_unique<VulkanSession>(files.front(), folder));
  }
  sessions.push_back(std::make_unique<VulkanSession>(files.front(), ""));
  return sessions;
}

}  // namespace
}  // namespace refract::kernel_benchmark

int main(int argc, char** argv) {
  using namespace refract::kernel_benchmark;
  return Compare(argc, argv,
                 "Times kernels.wgsl on Vulkan. Folders after it hold other compilers' SPIR-V.",
                 Open);
}
