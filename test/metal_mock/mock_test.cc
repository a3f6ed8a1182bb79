// The driver's tests mean something only if the mock catches a careless host. These are such hosts.

#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <string>

#include "runtime/metal/api.h"
#include "runtime/metal/capabilities.h"

namespace refract::runtime::mtl {
namespace {

// Each test makes its own within the process that dies, which inherits no buffers.
struct Host {
  Ref<Buffer> NewBuffer(UInteger size) const {
    return Send(device, kNewBuffer, size, ResourceOptions::kStorageModeShared);
  }
  ComputeCommandEncoder* StartKernel(const char* parameters, const char* types = "",
                                     const char* body = "") const {
    const auto options = New<CompileOptions>();
    Send(options, kSetLanguageVersion, metal::ToLanguageVersion(230));
    const std::string text = std::string("#include <metal_stdlib>\nusing namespace metal;\n") +
                             types + "kernel void k(" + parameters + ") {" + body + "}";
    const auto library = Send(device, kNewLibrary, ToString(text), options, nullptr);
    auto* encoder = Send(commands, kComputeCommandEncoder);
    Send(encoder, kSetComputePipelineState,
         Send(device, kNewComputePipelineState, Send(library, kNewFunction, ToString("k")),
              nullptr));
    return encoder;
  }
  Ref<Texture> NewTexture() const { return Send(device, kNewTexture, New<TextureDescriptor>()); }

  objc::AutoreleasePool pool;
  Ref<Device> device = metal::FindDevices().front();
  Ref<CommandQueue> queue = Send(device, kNewCommandQueue);
  CommandBuffer* commands = Send(queue, kCommandBuffer);
};

void Dispatch(ComputeCommandEncoder* encoder, UInteger threads = 1) {
  Send(encoder, kDispatchThreadgroups, {1, 1, 1}, {threads, 1, 1});
}

template <typename Misuse>
void ExpectAbort(const char* fault, Misuse misuse) {
  EXPECT_DEATH(misuse(Host()), fault);
}

TEST(MetalMockDeathTest, EnforcesOwnership) {
  ExpectAbort("autorelease pool: an object is used after its last release",
              [](const Host& host) { Ref<CommandBuffer>::Adopt(host.commands); });
  ExpectAbort("contents: an object is used after its last release", [](const Host& host) {
    Buffer* gone = host.NewBuffer(4);
    Send(gone, kContents);
  });
  EXPECT_DEATH(std::exit(Host().NewBuffer(4).Disown() == nullptr), "never released:.* Buffer");
  EXPECT_DEATH(ToString("text"), "no autorelease pool");
}

TEST(MetalMockDeathTest, KnowsEachSelectorAndClass) {
  ExpectAbort("comit: no class has such a method", [](const Host& host) {
    Send(host.commands, objc::Message<CommandBuffer, void()>("comit"));
  });
  ExpectAbort("commit: the receiver has no such method", [](const Host& host) {
    Send(host.queue, objc::Message<CommandQueue, void()>("commit"));
  });
  ExpectAbort("an argument has the wrong class", [](const Host& host) {
    Send(host.device, kNewTexture, reinterpret_cast<TextureDescriptor*>(host.commands));
  });
}

TEST(MetalMockDeathTest, EnforcesTheStatesOfEncoders) {
  ExpectAbort("another encoder has not ended", [](const Host& host) {
    Send(host.commands, kBlitCommandEncoder);
    Send(host.commands, kComputeCommandEncoder);
  });
  ExpectAbort("commit: an encoder has not ended", [](const Host& host) {
    Send(host.commands, kBlitCommandEncoder);
    Send(host.commands, kCommit);
  });
  ExpectAbort("without endEncoding",
              [](const Host& host) { Send(host.commands, kBlitCommandEncoder); });
  ExpectAbort("not committed", [](const Host& host) { Send(host.commands, kWaitUntilCompleted); });
}

TEST(MetalMockDeathTest, TakesSlotsFromTheAttributes) {
  ExpectAbort("nothing is bound to ..buffer.3", [](const Host& host) {
    auto* encoder = host.StartKernel("constant uint& x [[buffer(3)]]");
    Send(encoder, kSetBuffer, host.NewBuffer(4), 0, 0);
    Dispatch(encoder);
  });
  ExpectAbort("multiple of 256", [](const Host& host) {
    auto* encoder = host.StartKernel("constant uint& x [[buffer(3)]]");
    Send(encoder, kSetBuffer, host.NewBuffer(512), 16, 3);
    Dispatch(encoder);
  });
  ExpectAbort("needs the usage ShaderWrite", [](const Host& host) {
    auto* encoder = host.StartKernel("texture2d<float, access::write> t [[texture(0)]]");
    Send(encoder, kSetTexture, host.NewTexture(), 0);
    Dispatch(encoder);
  });
}

TEST(MetalMockDeathTest, ChecksTheTexelTypeOnlyOfATextureThatIsUsed) {
  const auto give_floats_to = [](const char* body) {
    return [body](const Host& host) {
      auto* encoder = host.StartKernel("texture2d<int> t [[texture(0)]]", "", body);
      Send(encoder, kSetTexture, host.NewTexture(), 0);
      Dispatch(encoder);
      Send(encoder, kEndEncoding);
    };
  };
  ExpectAbort("another kind of number", give_floats_to("t.read(uint2(0));"));
  give_floats_to("")(Host());
}

// Starts a kernel whose argument buffer has a gap, a buffer that it writes, and a sampler.
ComputeCommandEncoder* StartWithGroup(const Host& host, Buffer* buffer, UInteger size = 24) {
  auto* encoder = host.StartKernel(
      "constant Group& group [[buffer(0)]]",
      "struct Group { uint2 gap[1]; device uint* out [[id(1)]]; sampler filtering [[id(2)]]; };");
  const std::array<uint64_t, 3> handles = {0, Send(buffer, kGpuAddress), 0};
  Send(encoder, kSetBytes, handles.data(), size, 0);
  return encoder;
}

TEST(MetalMockDeathTest, LooksInsideArgumentBuffers) {
  ExpectAbort("ends before 'out'",
              [](const Host& host) { Dispatch(StartWithGroup(host, host.NewBuffer(4), 8)); });
  ExpectAbort("'out' is no buffer that useResource has made resident",
              [](const Host& host) { Dispatch(StartWithGroup(host, host.NewBuffer(4))); });
  const auto using_it_for = [](ResourceUsage usage) {
    return [usage](const Host& host) {
      const Ref<Buffer> buffer = host.NewBuffer(4);
      auto* encoder = StartWithGroup(host, buffer);
      Send(encoder, kUseResource, buffer, usage);
      Dispatch(encoder);
    };
  };
  ExpectAbort("'out' needs more usage", using_it_for(ResourceUsage::kRead));
  ExpectAbort("'filtering' is not the ID of a sampler",
              using_it_for(ResourceUsage::kRead | ResourceUsage::kWrite));
  ExpectAbort("needs supportArgumentBuffers", [](const Host& host) {
    const auto descriptor = New<SamplerDescriptor>();
    Send(descriptor, kSetMipFilter, SamplerMipFilter::kNearest);
    Send(Send(host.device, kNewSamplerState, descriptor), kSamplerId);
  });
}

TEST(MetalMock, FailsACommandWhoseUsedResourceIsGone) {
  const Host host;
  auto* encoder = host.StartKernel("uint i [[thread_position_in_grid]]");
  Send(encoder, kUseResource, host.NewBuffer(4), ResourceUsage::kRead);
  Dispatch(encoder);
  Send(encoder, kEndEncoding);
  Send(host.commands, kCommit);
  Send(host.commands, kWaitUntilCompleted);
  EXPECT_EQ(Send(host.commands, kStatus), CommandBufferStatus::kError);
}

TEST(MetalMockDeathTest, EnforcesLimits) {
  ExpectAbort("1 to 4096 bytes", [](const Host& host) {
    const std::array<char, 4097> bytes = {};
    Send(Send(host.commands, kComputeCommandEncoder), kSetBytes, bytes.data(), bytes.size(), 0);
  });
  ExpectAbort("multiple of 16", [](const Host& host) {
    Send(Send(host.commands, kComputeCommandEncoder), kSetThreadgroupMemoryLength, 20, 0);
  });
  ExpectAbort("too many threads", [](const Host& host) {
    Dispatch(host.StartKernel("uint i [[thread_position_in_grid]]"), 1025);
  });
  ExpectAbort("multiples of 4", [](const Host& host) {
    Send(Send(host.commands, kBlitCommandEncoder), kCopyBufferToBuffer, host.NewBuffer(8), 0,
         host.NewBuffer(8), 1, 4);
  });
  ExpectAbort("storage must be private", [](const Host& host) {
    const auto descriptor = New<TextureDescriptor>();
    Send(descriptor, kSetPixelFormat, PixelFormat::kDepth32Float);
    Send(host.device, kNewTexture, descriptor);
  });
}

}  // namespace
}  // namespace refract::runtime::mtl
