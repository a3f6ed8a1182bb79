// What runtime/device.h promises of a device's commands, on every driver.

#include <gmock/gmock.h>

#include <numeric>
#include <thread>

#include "refract/compiler.h"
#include "runtime/drivers/drivers.h"
#include "runtime/slots.h"

namespace refract::runtime {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using Words = std::vector<uint32_t>;

Bytes Counting(size_t size) {
  Bytes bytes(size);
  for (size_t index = 0; index < size; ++index) bytes[index] = static_cast<std::byte>(index % 251);
  return bytes;
}

Bytes ReadBytes(Buffer& buffer, size_t size) {
  Bytes bytes(size);
  buffer.Read(0, bytes);
  return bytes;
}

Words ReadWords(Buffer& buffer, size_t count) {
  Words words(count);
  buffer.Read(0, std::as_writable_bytes(std::span(words)));
  return words;
}

class Stream : public testing::TestWithParam<std::string_view> {
 protected:
  std::unique_ptr<Buffer> Zeros(size_t size) {
    std::unique_ptr<Buffer> buffer = device_->CreateBuffer(size);
    buffer->Fill(0, size, Bytes(1));
    return buffer;
  }

  std::unique_ptr<Program> Build(Language language, std::string_view text) {
    const DeviceInfo& info = device_->info();
    const Result result = Compile({language, "test", text}, {.target = info.target,
                                                             .features = info.features,
                                                             .vulkan = info.vulkan,
                                                             .split_launches = true});
    EXPECT_TRUE(result.ok());
    return device_->CreateProgram(result.code, result.reflection);
  }

  // Each launch turns `total` into 3 * total + term, so their order shows.
  std::unique_ptr<Program> BuildAccumulate() {
    return Build(Language::kWgsl, R"(
        @group(0) @binding(0) var<storage, read_write> total: u32;
        @group(0) @binding(1) var<storage> term: u32;
        @compute @workgroup_size(1) fn main() { total = 3 * total + term; })");
  }

  // Gives what `total` should become. Each term's buffer is destroyed while its launch is pending.
  uint32_t Accumulate(Program& program, Buffer& total, uint32_t launches) {
    uint32_t expected = 0;
    for (uint32_t value = 1; value <= launches; ++value) {
      const std::unique_ptr<Buffer> term = device_->CreateBuffer(4);
      term->Write(0, BytesOf(value));
      program.Dispatch(0,
                       {.arguments = {BufferRange{&total, 0, 4}, BufferRange{term.get(), 0, 4}}});
      expected = 3 * expected + value;
    }
    return expected;
  }

  // Where a launch is cheap, enough to fill many batches.
  static uint32_t ManyLaunches() { return GetParam() == "vulkan" ? 600 : 5; }

  std::unique_ptr<Device> device_ = FindDriver(GetParam())->open({.validate = true});
};

TEST_P(Stream, LongTransfersKeepEveryByte) {
  const Bytes bytes = Counting((size_t{9} << 20) + 5);
  const auto buffer = Zeros(bytes.size());
  buffer->Write(0, bytes);
  EXPECT_TRUE(ReadBytes(*buffer, bytes.size()) == bytes);
}

TEST_P(Stream, TransfersReachAnyPartOfPinnedMemory) {
  constexpr size_t kSize = 300'000;
  const std::shared_ptr<std::byte> pinned = device_->AllocatePinned(2 * kSize);
  if (!pinned) GTEST_SKIP() << "the driver has no pinned memory";
  const std::span memory(pinned.get(), 2 * kSize);
  const Bytes bytes = Counting(kSize);
  std::ranges::copy(bytes, memory.begin() + 7);
  const std::unique_ptr<Buffer> buffer = device_->CreateBuffer(kSize + 3);
  buffer->Write(3, memory.subspan(7, kSize));
  std::ranges::fill(memory, std::byte{0});  // The write is done with it.
  buffer->Read(3, memory.last(kSize));
  Bytes expected(kSize);
  expected.insert(expected.end(), bytes.begin(), bytes.end());
  EXPECT_TRUE(std::ranges::equal(memory, expected));
}

TEST_P(Stream, FillsAndCopiesTouchOnlyTheirBytes) {
  constexpr size_t kSize = 20000;
  const auto buffer = Zeros(kSize);
  Bytes expected(kSize);
  const auto fill = [&](size_t offset, size_t size, const Bytes& pattern) {
    buffer->Fill(offset, size, pattern);
    for (size_t at = 0; at < size; ++at) expected[offset + at] = pattern[at % pattern.size()];
  };
  fill(128, 128 * 150, Counting(128));
  fill(3, 2, Bytes(1, std::byte{7}));
  fill(6, 8, BytesOf(uint16_t{0x0102}));
  fill(16, 8, BytesOf(uint16_t{0x0304}));
  fill(32, 16, BytesOf(uint64_t{0x0506070809}));
  buffer->CopyFrom(*buffer, std::to_array<BufferCopy>({{131, 61, 5}, {3, kSize - 1, 1}}));
  std::copy_n(&expected[131], 5, &expected[61]);
  expected.back() = expected[3];
  EXPECT_TRUE(ReadBytes(*buffer, kSize) == expected);
}

TEST_P(Stream, ThousandsOfSmallBuffersStayApart) {
  std::vector<std::unique_ptr<Buffer>> buffers(5000);
  for (uint32_t index = 0; index < buffers.size(); ++index) {
    buffers[index] = device_->CreateBuffer(4 + index % 600);
    buffers[index]->Write(0, BytesOf(index));
  }
  for (uint32_t index = 0; index < buffers.size(); index += 7) {
    ASSERT_THAT(ReadWords(*buffers[index], 1), ElementsAre(index));
  }
}

TEST_P(Stream, CommandsRunInOrderAndOutliveWhatTheyUse) {
  const auto total = Zeros(4);
  const uint32_t expected = Accumulate(*BuildAccumulate(), *total, ManyLaunches());
  EXPECT_THAT(ReadWords(*total, 1), ElementsAre(expected));
}

TEST_P(Stream, ThreadsShareADeviceAndAProgram) {
  const auto program = BuildAccumulate();
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int round = 0; round < 3; ++round) {
        const auto total = Zeros(4);
        const uint32_t expected = Accumulate(*program, *total, ManyLaunches() / 5);
        EXPECT_THAT(ReadWords(*total, 1), ElementsAre(expected));
      }
    });
  }
}

TEST_P(Stream, ADeviceOutlivesAnother) {
  const auto buffer = Zeros(4);
  FindDriver(GetParam())->open({})->CreateBuffer(4)->Fill(0, 4, Bytes(1));
  EXPECT_THAT(ReadWords(*buffer, 1), Each(0));
}

TEST_P(Stream, TimestampsAreInOrderOnTheHostsClock) {
  constexpr uint64_t kSlack = 1'000'000;
  const auto program = BuildAccumulate();
  const auto total = Zeros(4);
  const uint64_t before = HostTime();
  const Timestamp start = device_->RecordTime();
  Accumulate(*program, *total, ManyLaunches());
  const Timestamp end = device_->RecordTime();
  const Ticket ticket = device_->Submit();
  device_->Wait(ticket);
  EXPECT_TRUE(device_->IsDone(ticket));
  EXPECT_LE(before, *start + kSlack);
  EXPECT_LT(*start, *end);
  EXPECT_LE(*end, HostTime() + kSlack);
}

TEST_P(Stream, ABoxOfATextureCrossesLayers) {
  const TextureDescription description = {.format = FindTexelFormat("r32uint"),
                                          .usage = TextureDescription::Usage::kSampledAndStorage,
                                          .arrayed = true,
                                          .size = {3, 2, 1},
                                          .layers = 3};
  ASSERT_TRUE(device_->Supports(description));
  const auto texture = device_->CreateTexture(description);
  Words texels(18);
  std::iota(texels.begin(), texels.end(), 0);
  texture->Write(std::as_bytes(std::span(texels)));

  const auto buffer = Zeros(20);
  texture->CopyToBuffer({.origin = {1, 1, 1}, .size = {2, 1, 2}}, *buffer, 4);
  EXPECT_THAT(ReadWords(*buffer, 5), ElementsAre(0, 10, 11, 16, 17));
  texture->CopyFromBuffer({.origin = {2, 0, 0}, .size = {1, 2, 1}}, *buffer, 3);
  texels.resize(6);
  texture->ReadBox({.size = {3, 2, 1}}, std::as_writable_bytes(std::span(texels)));
  EXPECT_THAT(texels, ElementsAre(0, 1, 10 << 8, 3, 4, 11 << 8));
}

TEST_P(Stream, ABufferTextureSharesItsBuffer) {
  // PoCL makes no image of a sub-buffer.
  const size_t offset = GetParam() == "opencl" ? 0 : device_->info().limits.buffer_offset_alignment;
  const auto buffer = Zeros(offset + 16);
  const auto texture = device_->CreateTexture({.format = FindTexelFormat("r32uint"),
                                               .dimension = TextureShape::Dimension::kBuffer,
                                               .size = {4, 1, 1},
                                               .memory = {buffer.get(), offset, 16}});
  texture->WriteBox({.origin = {3, 0, 0}}, BytesOf(9U));
  EXPECT_EQ(ReadWords(*buffer, offset / 4 + 4).back(), 9U);
}

TEST_P(Stream, ALaunchPastTheLimitKeepsItsIdsAndCounts) {
  constexpr uint32_t kGroups = 70000;
  if (device_->info().limits.workgroup_count[1] >= kGroups) GTEST_SKIP() << "nothing is split";
  const auto program = Build(Language::kOpenCl, R"(
      kernel void k(global uint4* out) {
        out[get_group_id(1) * 2 + get_local_id(1)] =
            (uint4)(get_global_id(1), get_group_id(1), get_num_groups(1), get_global_size(1));
      })");
  const auto out = Zeros(size_t{kGroups} * 32);
  program->Dispatch(0, {.workgroup_count = {1, kGroups, 1},
                        .workgroup_size = {1, 2, 1},
                        .global_offset = {0, 5, 0},
                        .dimensions = 2,
                        .arguments = {BufferRange{out.get(), 0, size_t{kGroups} * 32}}});
  Words expected;
  for (uint32_t id = 0; id < 2 * kGroups; ++id) {
    expected.insert(expected.end(), {id + 5, id / 2, kGroups, 2 * kGroups});
  }
  EXPECT_TRUE(ReadWords(*out, expected.size()) == expected);
}

INSTANTIATE_TEST_SUITE_P(Drivers, Stream,
                         testing::Values("vulkan", "opencl", "metal", "metal-cpu"));

}  // namespace
}  // namespace refract::runtime
