#include "runtime/vulkan/overlapping_buffers.h"

#include <gtest/gtest.h>

#include <cstring>
#include <memory>
#include <vector>

#include "refract/compiler.h"
#include "runtime/vulkan/vulkan.h"

namespace refract::runtime::vulkan {
namespace {

std::vector<uint32_t> WordsOf(std::vector<std::string> build_options) {
  const Result result = Compile(
      {Language::kOpenCl, "test.cl", "kernel void k(global int* a, global int* b) { *a = *b; }"},
      {.opencl_options = std::move(build_options), .pointers = PointerMode::kAddresses});
  std::vector<uint32_t> words(result.code.size() / sizeof(uint32_t));
  std::memcpy(words.data(), result.code.data(), result.code.size());
  return words;
}

TEST(OverlappingBuffers, TakeTheMarksOutOfTheCode) {
  EXPECT_FALSE(HasReadOnlyMarks(WordsOf({})));
  const std::vector<uint32_t> marked = WordsOf({"-cl-disjoint-buffers"});
  EXPECT_TRUE(HasReadOnlyMarks(marked));
  const std::vector<uint32_t> plain = WithoutReadOnlyMarks(marked);
  EXPECT_FALSE(HasReadOnlyMarks(plain));
  EXPECT_EQ(plain.size(), marked.size() - 4);  // One OpMemberDecorate is gone.
}

TEST(OverlappingBuffers, AreThoseThatShareAByte) {
  const std::unique_ptr<Device> device = OpenVulkan({});
  const std::unique_ptr<Buffer> one = device->CreateBuffer(1024);
  const std::unique_ptr<Buffer> other = device->CreateBuffer(1024);
  const auto overlaps_middle = [&](const Argument& argument) {
    return BuffersOverlap({.arguments = {BufferRange{one.get(), 256, 257}, BufferRange{}, Bytes(4),
                                         BufferRange{}, argument}});
  };
  EXPECT_FALSE(overlaps_middle(BufferRange{other.get(), 0, 1024}));
  EXPECT_FALSE(overlaps_middle(BufferRange{one.get(), 0, 256}));
  EXPECT_TRUE(overlaps_middle(BufferRange{one.get(), 0, 257}));
  EXPECT_TRUE(overlaps_middle(BufferRange{one.get(), 512, 4}));
  EXPECT_TRUE(overlaps_middle(BufferRange{one.get(), 0, 1024}));

  const std::unique_ptr<Texture> texels =
      device->CreateTexture({.format = FindTexelFormat("r32uint"),
                             .dimension = TextureShape::Dimension::kBuffer,
                             .size = {256, 1, 1},
                             .memory = {one.get(), 0, 1024}});
  EXPECT_TRUE(overlaps_middle(texels.get()));
}

}  // namespace
}  // namespace refract::runtime::vulkan
