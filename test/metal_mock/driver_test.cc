// What the Metal driver asks of Metal, and what it says when Metal refuses. test/run and
// test/runtime cover the results of launches, draws and copies.

#include <gmock/gmock.h>

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "refract/compiler.h"
#include "runtime/metal/metal.h"
#include "runtime/slots.h"

namespace refract::runtime {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Dimension = TextureShape::Dimension;
using Usage = TextureDescription::Usage;

template <typename Error = DriverError, typename... Parts>
auto Fails(const Parts&... parts) {
  return testing::ThrowsMessage<Error>(AllOf(HasSubstr(parts)...));
}

constexpr const char* kCount = R"(
    #include <metal_stdlib>
    kernel void count(device uint* total [[buffer(0)]]) { *total += 1; })";

constexpr const char* kTriangle = R"(
    @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
    }
    @fragment fn paint() -> @location(0) vec4f { return vec4f(1); })";

Resource At(Slot::Kind kind, uint32_t index) { return {.slot = {.kind = kind, .index = index}}; }

class MetalDriver : public testing::Test {
 protected:
  ~MetalDriver() override { unsetenv("METAL_MOCK_QUIRKS"); }

  static void SetQuirks(const char* quirks) { setenv("METAL_MOCK_QUIRKS", quirks, 1); }

  std::unique_ptr<Program> Load(const char* msl, EntryPoint kernel, FeatureSet features = {}) {
    kernel.target_name = kernel.name;
    return device->CreateProgram(msl, {.entry_points = {kernel}, .features = features});
  }
  std::unique_ptr<Program> LoadCount(uint32_t subgroup_size = 0) {
    return Load(kCount, {.name = "count",
                         .subgroup_size = subgroup_size,
                         .resources = {At(Slot::Kind::kBuffer, 0)}});
  }
  Launch OnTotal(Extent threads = {1, 1, 1}) {
    return {.workgroup_size = threads, .arguments = {BufferRange{total.get(), 0, 4}}};
  }
  uint32_t ReadTotal() {
    uint32_t value = 0;
    total->Read(0, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  std::unique_ptr<Texture> Frame(const char* format) {
    return device->CreateTexture({.format = FindTexelFormat(format), .usage = Usage::kFrame});
  }
  void Draw(Drawing drawing, const char* wgsl = kTriangle) {
    const Result result = Compile({Language::kWgsl, "test", wgsl}, {.target = Target::kMsl});
    const auto program = device->CreateProgram(result.code, result.reflection);
    drawing.vertex = {program.get(), 0};
    drawing.fragment = {program.get(), 1};
    device->Draw(drawing);
  }

  std::unique_ptr<Device> device = OpenMetal({});
  std::unique_ptr<Buffer> total = [&] {
    auto buffer = device->CreateBuffer(4);
    buffer->Write(0, BytesOf(0U));
    return buffer;
  }();
};

TEST_F(MetalDriver, DescribesItsDevice) {
  const DeviceInfo& info = device->info();
  EXPECT_EQ(info.driver, (TargetDriver{TargetDriver::Kind::kApple, 15, 4}));
  EXPECT_THAT(info.limits.workgroup_size, ElementsAre(1024, 1024, 64));
  EXPECT_TRUE(info.features.Has(Feature::kSubgroups));
  EXPECT_FALSE(info.features.Has(Feature::kFp64));
}

TEST_F(MetalDriver, PrefersTheGpuThatIsNotForLowPower) {
  SetQuirks("intel_mac");
  EXPECT_THAT(ListMetalDevices(), ElementsAre(HasSubstr("AMD"), HasSubstr("Intel")));
  EXPECT_THAT(OpenMetal({})->info().name, HasSubstr("AMD"));
  EXPECT_EQ(OpenMetal({"Intel"})->info().driver.kind, TargetDriver::Kind::kIntel);
}

TEST_F(MetalDriver, SaysWhichSystemItNeeds) {
  SetQuirks("macos14");
  EXPECT_THAT([&] { device->CreateProgram(kCount, {.msl = {.version = 320}}); },
              Fails<Unsupported>("MSL 3.2 needs macOS 15, and this is macOS 14"));
  SetQuirks("macos10");
  EXPECT_THAT([] { OpenMetal({}); }, Fails("needs macOS 11"));
}

// The mock's log starts with the options that it was given.
TEST_F(MetalDriver, GivesTheCompilersLogAndTakesItsOptionsFromReflection) {
  const auto compile = [&](MslRequirements needs) {
    return
        [this, needs] { device->CreateProgram("kernel void k() { missing(); }", {.msl = needs}); };
  };
  EXPECT_THAT(compile({.version = 230}),
              Fails("could not compile the MSL:\n-std=metal2.3 -ffast-math\n", "'missing'"));
  EXPECT_THAT(compile({.version = 310, .safe_math = true, .preserve_invariance = true}),
              Fails("-std=metal3.1 -fno-fast-math -fpreserve-invariance\n"));
  EXPECT_THAT([&] { device->CreateProgram("// \xFF", {}); }, Fails("valid UTF-8"));
}

TEST_F(MetalDriver, TakesNoWarningForAFailure) {
  SetQuirks("warning");
  LoadCount()->Dispatch(0, OnTotal());
  EXPECT_EQ(ReadTotal(), 1U);
}

TEST_F(MetalDriver, NamesAMissingFunction) {
  EXPECT_THAT([&] { Load(kCount, {.name = "absent"})->Dispatch(0, {}); },
              Fails("no function named 'absent'"));
}

TEST_F(MetalDriver, SaysWhyAPipelineFailed) {
  SetQuirks("pipeline_error");
  EXPECT_THAT([&] { LoadCount()->Dispatch(0, OnTotal()); },
              Fails("pipeline for 'count':\nthe mock refuses"));
  EXPECT_THAT([&] { Draw({.colors = {Frame("r8unorm").get()}}); },
              Fails("pipeline for 'corner' and 'paint':\nthe mock refuses"));
}

TEST_F(MetalDriver, HoldsALaunchToItsPipelinesLimits) {
  SetQuirks("small");
  const auto program = LoadCount();
  EXPECT_THAT([&] { program->Dispatch(0, OnTotal({13, 5, 1})); },
              Fails<Unsupported>("65 threads in a threadgroup for 'count'", "limit of 64"));
  EXPECT_THAT([&] { program->Dispatch(0, OnTotal({1, 1, 65})); }, Fails<Unsupported>("one axis"));
  EXPECT_THAT([&] { LoadCount(32)->Dispatch(0, OnTotal()); },
              Fails<Unsupported>("subgroups of 16, not 32"));

  const auto with_memory =
      Load(kCount, {.name = "count",
                    .resources = {At(Slot::Kind::kBuffer, 0), At(Slot::Kind::kThreadgroup, 0)}});
  Launch launch = OnTotal({8, 8, 1});
  launch.arguments.emplace_back(WorkgroupMemory{1025});
  EXPECT_THAT([&] { with_memory->Dispatch(0, launch); },
              Fails<Unsupported>("32784 bytes of threadgroup memory"));
  launch.arguments.back() = WorkgroupMemory{1023};
  with_memory->Dispatch(0, launch);
  EXPECT_EQ(ReadTotal(), 64U);
}

TEST_F(MetalDriver, AFailedCommandBufferIsExplainedAndLosesTheDevice) {
  SetQuirks("timeout");
  const auto program = LoadCount();
  program->Dispatch(0, OnTotal());
  device->CreateBuffer(4)->CopyFrom(*total, std::to_array<BufferCopy>({{0, 0, 4}}));
  const auto is_explained = Fails("it ran for longer than the system allows",
                                  "it held a launch of 'count', a copy", "the mock timed out");
  EXPECT_THAT([&] { ReadTotal(); }, is_explained);
  SetQuirks("");
  EXPECT_THAT([&] { program->Dispatch(0, OnTotal()); }, is_explained);
  EXPECT_THAT([&] { total->Write(0, Bytes(1)); }, is_explained);
  EXPECT_THAT([&] { device->IsDone(0); }, is_explained);
}

TEST_F(MetalDriver, ReportsEachObjectThatMetalCannotMake) {
  const auto program = LoadCount();
  const auto launch = [&] { program->Dispatch(0, OnTotal()); };
  SetQuirks("no_buffer no_texture no_queue no_command_buffer");
  EXPECT_THAT([&] { device->CreateBuffer(512); }, Fails<OutOfMemory>("allocate 512 bytes"));
  EXPECT_THAT([&] { device->CreateBuffer(SIZE_MAX); }, Fails<OutOfMemory>("device's limit"));
  EXPECT_THAT([&] { Frame("r32float"); }, Fails<OutOfMemory>("a texture of 4 bytes"));
  EXPECT_THAT([&] { OpenMetal({}); }, Fails<OutOfMemory>("a command queue"));
  EXPECT_THAT(launch, Fails<OutOfMemory>("a command buffer"));
  SetQuirks("no_encoder");
  EXPECT_THAT(launch, Fails<OutOfMemory>("a command encoder"));

  SetQuirks("no_sampler no_depth_state");
  const auto sampling = Load(kCount, {.name = "count", .resources = {At(Slot::Kind::kSampler, 0)}});
  EXPECT_THAT([&] { sampling->Dispatch(0, {.arguments = {Sampler{}}}); },
              Fails<OutOfMemory>("a sampler"));
  EXPECT_THAT(
      [&] { Draw({.vertex_count = 3, .instance_count = 1, .depth = Frame("depth32float").get()}); },
      Fails<OutOfMemory>("a depth state"));

  launch();  // None of that has lost the device, or left an encoder open.
  EXPECT_EQ(ReadTotal(), 1U);
}

TEST_F(MetalDriver, RefusesTexturesAndSamplersThatMetalLacks) {
  const TexelFormat* rgba = FindTexelFormat("rgba8unorm");
  const TexelFormat* depth = FindTexelFormat("depth16unorm");
  constexpr auto kBoth = TextureDescription::Formatless::kReadsAndWrites;
  const std::pair<TextureDescription, const char*> cases[] = {
      {{.format = rgba, .size = {16385, 1, 1}}, "too large"},
      {{.format = rgba, .samples = 8}, "with 8 samples"},
      {{.format = rgba, .dimension = Dimension::k1D, .size = {2, 1, 1}, .levels = 2}, "one level"},
      {{.format = depth, .dimension = Dimension::k3D}, "2D or a cube"},
      {{.format = depth, .usage = Usage::kStorage}, "cannot write"},
      {{.format = rgba, .usage = Usage::kStorage, .formatless = kBoth}, "both read and write"}};
  SetQuirks("small");
  for (const auto& refused : cases) {
    EXPECT_FALSE(device->Supports(refused.first));
    EXPECT_THAT([&] { device->CreateTexture(refused.first); }, Fails<Unsupported>(refused.second));
  }

  Resource image = At(Slot::Kind::kTexture, 0);
  image.declaration = {.access = ParameterDeclaration::Access::kReadWrite};
  const auto texture = device->CreateTexture({.format = rgba, .usage = Usage::kStorage});
  const auto launch = [&](const Resource& resource, const Argument& argument) {
    Load(kCount, {.name = "count", .resources = {resource}})
        ->Dispatch(0, {.arguments = {argument}});
  };
  EXPECT_THAT([&] { launch(image, texture.get()); }, Fails<Unsupported>("both read and write"));
  const Sampler repeating = {.normalized = false, .address = Sampler::Address::kRepeat};
  EXPECT_THAT([&] { launch(At(Slot::Kind::kSampler, 0), repeating); },
              Fails<Unsupported>("unnormalized"));
}

TEST_F(MetalDriver, RefusesADrawPastMetalsLimits) {
  const auto frame = Frame("r8unorm");
  EXPECT_THAT([&] { Draw({.colors = std::vector(9, frame.get())}); },
              Fails<Unsupported>("9 color attachments"));
  const std::vector<VertexInput> inputs(32, {.stride = 4});
  EXPECT_THAT([&] { Draw({.inputs = inputs, .colors = {frame.get()}}); },
              Fails<Unsupported>("32 vertex inputs and buffers"));
}

TEST_F(MetalDriver, RefusesPointsThatHaveNoSize) {
  const auto frame = Frame("r8unorm");
  EXPECT_THAT([&] { Draw({.colors = {frame.get()}, .state = {.topology = Topology::kPoints}}); },
              Fails("'corner' draws points"));
}

TEST_F(MetalDriver, RefusesToBlendIntegers) {
  constexpr const char* kTwoSources = R"(
      enable dual_source_blending;
      struct Two { @location(0) @blend_src(0) first: u32, @location(0) @blend_src(1) second: u32 }
      @vertex fn corner() -> @builtin(position) vec4f { return vec4f(); }
      @fragment fn paint() -> Two { return Two(); })";
  const DrawState state = {.colors = {{.color = {.source = BlendFactor::kSecondSource}}}};
  EXPECT_THAT([&] { Draw({.colors = {Frame("r32uint").get()}, .state = state}, kTwoSources); },
              Fails<Unsupported>("cannot blend the format r32uint"));
}

TEST_F(MetalDriver, KeepsTheTexelsOfEveryFormat) {
  for (const TexelFormat& format : TexelFormats()) {
    const auto texture = device->CreateTexture({.format = &format, .size = {3, 2, 1}});
    Bytes texels(6 * format.size);
    for (size_t at = 0; at < texels.size(); ++at) texels[at] = static_cast<std::byte>(at);
    if (format.has_depth_and_stencil())
      texels = BytesOf(std::array<float, 12>{0.5, 3, 0.25, 255, 1});
    texture->Write(texels);
    Bytes read(texels.size());
    texture->Read(read);
    EXPECT_EQ(read, texels) << format.name;
  }
}

TEST_F(MetalDriver, SkipsEmptyWork) {
  Launch launch = OnTotal();
  launch.workgroup_count = {1, 0, 1};
  LoadCount()->Dispatch(0, launch);
  Draw({.vertex_count = 3, .instance_count = 0, .colors = {Frame("r8unorm").get()}});
  EXPECT_EQ(device->Submit(), 0U);
}

TEST_F(MetalDriver, AWriteWaitsForTheCommandsThatUseItsBuffer) {
  LoadCount()->Dispatch(0, OnTotal());
  total->Write(0, BytesOf(10U));
  EXPECT_EQ(ReadTotal(), 10U);
}

TEST_F(MetalDriver, SubmitsALongRunOfCommandsInBatches) {
  const auto other = device->CreateBuffer(4);
  other->Write(0, BytesOf(7U));
  for (int copy = 0; copy < 5000; ++copy) {
    total->CopyFrom(*other, std::to_array<BufferCopy>({{0, 0, 4}}));
  }
  const Ticket ticket = device->Submit();
  EXPECT_GT(ticket, 64U);
  EXPECT_FALSE(device->IsDone(ticket));
  device->Wait(ticket);
  EXPECT_TRUE(device->IsDone(ticket));
  EXPECT_EQ(ReadTotal(), 7U);
}

TEST_F(MetalDriver, PassesABlockThatIsTooLargeForSetBytes) {
  const auto program =
      Load(R"(
      #include <metal_stdlib>
      kernel void last(device uint* total [[buffer(0)]], constant uint* block [[buffer(1)]]) {
        *total = block[1024];
      })",
           {.name = "last",
            .resources = {At(Slot::Kind::kBuffer, 0), {.slot = {Slot::Kind::kBlock, 0, 1, 4096}}},
            .blocks = {{{Slot::Kind::kBlock, 0, 1}, 4100}}});
  Launch launch = OnTotal();
  launch.arguments.emplace_back(BytesOf(77U));
  program->Dispatch(0, launch);
  EXPECT_EQ(ReadTotal(), 77U);
}

// On the mock, a buffer's address on the GPU is its address on the host.
TEST_F(MetalDriver, MakesBuffersResidentOnlyForAKernelThatFollowsAddresses) {
  const auto follow = [&](FeatureSet features) {
    const auto program = Load(R"(
        #include <metal_stdlib>
        kernel void follow(constant ulong& address [[buffer(0)]]) { *(device uint*)address = 5; })",
                              {.name = "follow",
                               .resources = {At(Slot::Kind::kBlock, 0)},
                               .blocks = {{{Slot::Kind::kBlock}, 8}}},
                              features);
    program->Dispatch(0,
                      {.arguments = {BytesOf(reinterpret_cast<uint64_t>(total->host_memory()))}});
    return ReadTotal();
  };
  EXPECT_EQ(follow({Feature::kAddresses}), 5U);
  EXPECT_THAT([&] { follow({}); }, Fails("memory that the GPU does not have"));
}

Result AddTexelThroughArgumentBuffer() {
  return Compile({Language::kWgsl, "test", R"(
      @group(0) @binding(0) var<storage, read_write> total: u32;
      @group(0) @binding(1) var<storage> amount: u32;
      @group(0) @binding(2) var image: texture_2d<u32>;
      @compute @workgroup_size(1) fn add() { total = amount + textureLoad(image, vec2(0), 0).r; })"},
                 {.target = Target::kMsl, .msl_argument_buffers = true});
}

TEST_F(MetalDriver, KeepsWhatAnArgumentBufferNamesUntilItsCommandHasRun) {
  const Result result = AddTexelThroughArgumentBuffer();
  const auto program = device->CreateProgram(result.code, result.reflection);
  {
    const auto amounts = device->CreateBuffer(512);
    amounts->Write(256, BytesOf(30U));
    const auto image = device->CreateTexture({.format = FindTexelFormat("r32uint")});
    image->Write(BytesOf(4U));
    program->Dispatch(0, {.arguments = {BufferRange{total.get(), 0, 4},
                                        BufferRange{amounts.get(), 256, 4}, image.get()}});
  }
  EXPECT_EQ(ReadTotal(), 34U);
}

TEST_F(MetalDriver, SaysWhatArgumentBuffersNeed) {
  const Result result = AddTexelThroughArgumentBuffer();
  const auto load = [&] { device->CreateProgram(result.code, result.reflection); };
  SetQuirks("tier1");
  EXPECT_THAT(load, Fails<Unsupported>("argument buffers of tier 2"));
  SetQuirks("macos12");
  EXPECT_THAT(load, Fails<Unsupported>("need macOS 13, and this is macOS 12"));
}

TEST(MetalDriverDeathTest, SaysThatItNeedsAMac) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // The libraries must not be loaded yet.
  const auto open = [] {
    setenv("REFRACT_METAL_ROOT", "/nowhere", 1);
    OpenMetal({});
  };
  EXPECT_DEATH([&]() noexcept { open(); }(),
               "Metal needs macOS: cannot load /nowhere/usr/lib/libobjc");
}

}  // namespace
}  // namespace refract::runtime
