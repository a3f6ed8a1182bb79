// The Vulkan driver on devices that are unlike lavapipe. See test/forwarding_driver for the quirks.

#include <gmock/gmock.h>

#include <chrono>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/concat.h"
#include "platform/files.h"
#include "platform/process.h"
#include "refract/compiler.h"
#include "runtime/slots.h"
#include "runtime/vulkan/vulkan.h"

namespace refract::runtime {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr size_t kMebibyte = size_t{1} << 20;

class OtherDevices : public testing::Test {
 protected:
  ~OtherDevices() override {
    device_.reset();
    for (const auto& [name, value] : old_variables_) {
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
    }
  }

  void Set(const char* name, const std::string& value) {
    old_variables_.emplace(name, platform::GetEnvironmentVariable(name));
    setenv(name, value.c_str(), 1);
  }

  void Open(const char* quirks,
            const std::string& manifest = MANIFEST_FOLDER "/forwarding_driver.json") {
    device_.reset();
    Set("VK_DRIVER_FILES", manifest);
    Set("VK_ICD_FILENAMES", manifest);
    Set("QUIRKS", quirks);
    device_ = OpenVulkan({.validate = true});
  }

  std::unique_ptr<Program> Build(Language language, const std::string& text) {
    Options options = {.features = device_->info().features, .vulkan = device_->info().vulkan};
    if (language == Language::kOpenCl) options.opencl_options = {"-cl-std=CL3.0"};
    const Result result = Compile({language, "test", text}, options);
    EXPECT_TRUE(result.ok()) << Format(result.diagnostics.front());
    return device_->CreateProgram(result.code, result.reflection);
  }

  // Runs one workgroup. The first argument is a word, which it gives.
  uint32_t Run(Language language, const std::string& text, Launch launch = {}) {
    const auto out = device_->CreateBuffer(4);
    launch.arguments.insert(launch.arguments.begin(), BufferRange{out.get(), 0, 4});
    Build(language, text)->Dispatch(0, launch);
    uint32_t word = 0;
    out->Read(0, std::as_writable_bytes(std::span(&word, 1)));
    return word;
  }

  static auto IsRefusedFor(const std::string& cause) {
    return ThrowsMessage<Unsupported>(HasSubstr(cause));
  }

  std::unique_ptr<Device> device_;
  std::map<std::string, std::optional<std::string>> old_variables_;
};

TEST_F(OtherDevices, APortabilityDriverIsFound) {
  Open("", MANIFEST_FOLDER "/portability_driver.json");
  EXPECT_EQ(Run(Language::kOpenCl, "kernel void k(global int* out) { *out = 7; }"), 7U);
}

TEST_F(OtherDevices, ADriverThatFailsToLoadIsNamed) {
  const platform::TemporaryFolder folder;
  platform::ReplaceFile(folder.PathOf("broken.json"), R"({"file_format_version": "1.0.0",
      "ICD": {"library_path": "./libbroken.so", "api_version": "1.3.0"}})");
  EXPECT_THAT([&] { Open("", folder.PathOf("broken.json")); },
              ThrowsMessage<DriverError>(HasSubstr("libbroken.so")));
}

TEST_F(OtherDevices, FeaturesThatBecameCoreNeedNoExtension) {
  Open("");
  const std::vector<Feature> with_extensions = device_->info().features.List();
  Open("core_only");
  EXPECT_EQ(device_->info().features.List(), with_extensions);
  EXPECT_EQ(Run(Language::kOpenCl, "kernel void k(global char4* out) { *out = (char4)(1); }"),
            0x01010101U);
}

TEST_F(OtherDevices, CodeThatNeedsAMissingFeatureIsRefused) {
  Open("plain");
  const std::map<std::string, std::string> shaders = {
      {"geometryShader", R"(enable primitive_index;
          @fragment fn f(@builtin(primitive_index) i: u32) -> @location(0) u32 { return i; })"},
      {"dualSrcBlend", R"(enable dual_source_blending;
          struct Out { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
          @fragment fn f() -> Out { return Out(); })"},
      {"shaderClipDistance", R"(enable clip_distances;
          struct Out { @builtin(position) p: vec4f, @builtin(clip_distances) d: array<f32, 1> }
          @vertex fn f() -> Out { return Out(); })"},
      {"sampleRateShading",
       "@fragment fn f(@builtin(sample_index) i: u32) -> @location(0) u32 { return i; }"},
      {"imageCubeArray", R"(@group(0) @binding(0) var t: texture_cube_array<f32>;
          @fragment fn f() -> @location(0) u32 { return textureNumLayers(t); })"},
      {"fragmentStoresAndAtomics", R"(@group(0) @binding(0) var<storage, read_write> out: u32;
          @fragment fn f() { out = 1; })"},
      {"arithmetic subgroup operations", R"(enable subgroups;
          @group(0) @binding(0) var<storage, read_write> out: u32;
          @compute @workgroup_size(8) fn f() { out = subgroupAdd(1u); })"},
      {"subgroup operations in the fragment stage", R"(enable subgroups;
          @fragment fn f() -> @location(0) u32 { return u32(subgroupElect()); })"},
  };
  for (const auto& shader : shaders) {
    EXPECT_THAT([&] { Build(Language::kWgsl, shader.second); }, IsRefusedFor(shader.first));
  }
  EXPECT_EQ(Run(Language::kWgsl, R"(enable subgroups;
      @group(0) @binding(0) var<storage, read_write> out: u32;
      @compute @workgroup_size(1) fn f() { out = u32(subgroupAll(true)); })"),
            1U);

  Open("plain vulkan1.1 core_only");
  const std::string writes = "kernel void k(write_only image1d_t a) { write_imagef(a, 0, 1.0f); }";
  EXPECT_THAT([&] { Build(Language::kOpenCl, writes); },
              IsRefusedFor("shaderStorageImageWriteWithoutFormat"));
}

TEST_F(OtherDevices, SubgroupsAreFullAndOfTheRequiredSize) {
  Open("small needs_full");
  const uint32_t size = device_->info().subgroup_size;
  const auto count_lanes = [&](const std::string& attribute, uint32_t items) {
    return Run(Language::kOpenCl,
               attribute + " kernel void k(global uint* out) { *out = sub_group_reduce_add(1u); }",
               {.workgroup_size = {items, 1, 1}});
  };
  const auto require = [](uint32_t lanes) {
    return Concat("__attribute__((intel_reqd_sub_group_size(", lanes, ")))");
  };
  EXPECT_EQ(count_lanes("", 2 * size), size);
  EXPECT_EQ(count_lanes(require(size), 2 * size), size);
  EXPECT_THAT([&] { count_lanes(require(size), 3 * size); }, IsRefusedFor("3 subgroups"));
  EXPECT_THAT([&] { count_lanes(require(2 * size), 2 * size); }, IsRefusedFor("cannot promise"));
}

TEST_F(OtherDevices, ALaunchPastALimitIsRefused) {
  Open("small");
  const auto buffer = device_->CreateBuffer(4);
  const BufferRange word = {buffer.get(), 0, 4};
  EXPECT_THAT(
      [&] {
        Run(Language::kWgsl, R"(
            @group(0) @binding(0) var<storage, read_write> out: u32;
            @group(0) @binding(1) var<storage> a: u32;
            @group(0) @binding(2) var<storage> b: u32;
            @group(1) @binding(0) var<storage> c: u32;
            @group(1) @binding(1) var<storage> d: u32;
            @compute @workgroup_size(1) fn f() { out = a + b + c + d; })",
            {.arguments = {word, word, word, word}});
      },
      IsRefusedFor("5 storage buffers"));

  const auto with_local_memory = [&](size_t size) {
    return Run(Language::kOpenCl,
               "kernel void k(global int* out, volatile local int* a) { *a = 3; *out = *a; }",
               {.arguments = {WorkgroupMemory{size}}});
  };
  EXPECT_EQ(with_local_memory(16384), 3U);
  // It is within the limit until it is rounded up.
  EXPECT_THAT([&] { with_local_memory(16384 + 4); }, IsRefusedFor("workgroup memory"));
}

TEST_F(OtherDevices, TheLargestBufferCanBeMadeAndNoLarger) {
  Open("small");
  const size_t largest = device_->info().limits.allocation_size;
  EXPECT_GE(largest, 48 * kMebibyte);
  device_->CreateBuffer(largest)->Write(largest - 4, BytesOf(1U));
  EXPECT_THROW(device_->CreateBuffer(largest + 1), OutOfMemory);
}

TEST_F(OtherDevices, NoBindingReachesTheOffsetsThatCountAsNegative) {
  Open("wide");
  EXPECT_GT(device_->info().limits.buffer_size, 3072 * kMebibyte);
  EXPECT_LT(device_->info().limits.buffer_size, 3840 * kMebibyte);
}

TEST_F(OtherDevices, ImagesShareAllocationsAndTheirNumberIsChecked) {
  Open("small");
  std::vector<std::unique_ptr<Texture>> textures(200);
  for (uint32_t index = 0; index < textures.size(); ++index) {
    textures[index] = device_->CreateTexture({.format = FindTexelFormat("r32uint")});
    textures[index]->Write(BytesOf(index));
  }
  for (uint32_t index = 0; index < textures.size(); ++index) {
    Bytes texel(4);
    textures[index]->Read(texel);
    ASSERT_EQ(texel, BytesOf(index));
  }

  std::vector<std::unique_ptr<Buffer>> buffers(25);
  const auto make_buffers = [&] {
    for (auto& buffer : buffers) buffer = device_->CreateBuffer(5 * kMebibyte);
  };
  EXPECT_THAT(make_buffers, ThrowsMessage<OutOfMemory>(HasSubstr("only 24 allocations")));
  buffers.clear();
  EXPECT_NO_THROW(device_->CreateBuffer(5 * kMebibyte));
}

TEST_F(OtherDevices, MemoryThatTheHostLacksIsAnErrorAtOnce) {
  Open("failed_map");
  EXPECT_THROW(device_->CreateBuffer(4), OutOfMemory);
  EXPECT_THROW(device_->CreateTexture({.format = FindTexelFormat("r32uint")}), OutOfMemory);
}

TEST_F(OtherDevices, ASubmissionThatFindsNoMemoryIsTriedAgain) {
  Open("one_busy_submit");
  device_ = OpenVulkan({});  // The validation layer takes a failed submission to be pending.
  EXPECT_EQ(Run(Language::kOpenCl, "kernel void k(global int* out) { *out = 7; }"), 7U);
}

TEST_F(OtherDevices, ACommandThatWasReportedAsFailedNeverRuns) {
  Open("");
  const auto buffer = device_->CreateBuffer(4);
  buffer->Write(0, BytesOf(1U));
  buffer->Fill(0, 4, BytesOf(2U));
  Set("QUIRKS", "failed_submit");
  EXPECT_THROW(device_->Submit(), DriverError);

  Set("QUIRKS", "");
  const auto is_lost = ThrowsMessage<DriverError>(HasSubstr("lost, since vkQueueSubmit"));
  EXPECT_THAT([&] { buffer->Fill(0, 4, BytesOf(3U)); }, is_lost);
  EXPECT_THAT([&] { device_->Wait(device_->Submit()); }, is_lost);
  EXPECT_EQ(Bytes(buffer->host_memory(), buffer->host_memory() + 4), BytesOf(1U));
}

TEST_F(OtherDevices, TimesAreRightAcrossTheWrapOfANarrowClock) {
  constexpr uint64_t kSlack = 5'000'000;
  for (const char* quirks : {"narrow_clock", "narrow_clock lone_clock"}) {
    Open(quirks);
    const uint64_t before = HostTime();
    const Timestamp early = device_->RecordTime();
    device_->Submit();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    const uint64_t between = HostTime();
    const Timestamp late = device_->RecordTime();
    device_->Wait(device_->Submit());
    EXPECT_LE(before, *early + kSlack);
    EXPECT_LE(*early, *late);
    EXPECT_LE(between, *late + kSlack);
    EXPECT_LE(*late, HostTime() + kSlack);
  }
}

}  // namespace
}  // namespace refract::runtime
