#include <gmock/gmock.h>

#include <cstring>

#include "platform/process.h"
#include "runtime/drivers/drivers.h"
#include "runtime/slots.h"

namespace refract::runtime {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

uint32_t WordAt(const Bytes& bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, &bytes.at(offset), sizeof word);
  return word;
}

// Debian has no package for what these two drivers need.
bool IsInstalled(const Driver& driver) {
  if (driver.name == "hlsl") return platform::FindProgram("dxc").has_value();
  return driver.name != "webgpu" || platform::GetEnvironmentVariable("REFRACT_WEBGPU_LIBRARY");
}

class FakeBuffer final : public Buffer {
  void Write(size_t /*offset*/, std::span<const std::byte> /*bytes*/) override {}
  void Read(size_t /*offset*/, std::span<std::byte> /*bytes*/) override {}
};

TEST(Slots, ValuesAndHiddenArgumentsShareABlock) {
  const auto block = [](uint32_t offset) { return Slot{Slot::Kind::kBlock, 0, 7, offset}; };
  using Kind = HiddenArgument::Kind;
  const EntryPoint entry_point = {.resources = {{}, {}, {}, {.slot = block(4)}},
                                  .hidden_arguments = {{Kind::kBufferSize, 1, 0, block(8)},
                                                       {Kind::kBufferIdentity, 0, 0, block(12)},
                                                       {Kind::kBufferIdentity, 1, 0, block(16)},
                                                       {Kind::kBufferIdentity, 2, 0, block(20)},
                                                       {Kind::kGlobalOffset, 0, 0, block(24)}},
                                  .blocks = {{block(0), 48}}};
  FakeBuffer buffer;
  const Launch launch = {.global_offset = {5, 6, 7},
                         .arguments = {BufferRange{}, BufferRange{&buffer, 0, 40},
                                       BufferRange{&buffer, 0, 16}, BytesOf(99U)}};

  const std::vector<FilledSlot> slots = FillSlots(entry_point, launch);
  ASSERT_EQ(slots.size(), 1U);
  EXPECT_EQ(slots[0].slot.index, 7U);
  EXPECT_EQ(std::get<Bytes>(slots[0].value).size(), 48U);
  std::vector<uint32_t> words;
  for (size_t offset = 0; offset < 36; offset += 4) {
    words.push_back(WordAt(std::get<Bytes>(slots[0].value), offset));
  }
  EXPECT_THAT(words, ElementsAre(0, 99, 40, 0, 2, 2, 5, 6, 7));
}

TEST(Drivers, BuffersKeepWhatIsWrittenAtAnOffset) {
  for (const Driver& driver : Drivers()) {
    if (!IsInstalled(driver)) continue;
    SCOPED_TRACE(driver.name);
    const auto device = driver.open({.validate = true});
    const auto buffer = device->CreateBuffer(11);
    buffer->Write(0, Bytes(11, std::byte{0xAA}));
    buffer->Write(5, BytesOf(0x04030201U));
    Bytes read(4);
    buffer->Read(6, read);
    EXPECT_EQ(WordAt(read, 0), 0xAA040302U);
  }
}

TEST(Drivers, AnUnknownDeviceIsNamed) {
  for (const Driver& driver : Drivers()) {
    if (!IsInstalled(driver)) continue;
    EXPECT_THAT([&] { driver.open({"abacus"}); },
                ThrowsMessage<DriverError>(HasSubstr("no device has 'abacus'")));
  }
}

TEST(Drivers, AnOpenClFailureGivesTheCallTheErrorAndTheLog) {
  const auto device = FindDriver("opencl")->open({});
  EXPECT_THAT(
      [&] { device->CreateProgram("kernel void k() { undeclared_name; }", {}); },
      ThrowsMessage<DriverError>(AllOf(HasSubstr("clBuildProgram gave CL_BUILD_PROGRAM_FAILURE"),
                                       HasSubstr("undeclared_name"))));
}

TEST(Drivers, AnErrorOfTheValidationLayerIsAFailure) {
  const auto device = FindDriver("vulkan")->open({.validate = true});
  const auto buffer = device->CreateBuffer(16);
  const BufferCopy overlapping = {.from = 0, .to = 4, .size = 8};
  EXPECT_THAT([&] { buffer->CopyFrom(*buffer, {&overlapping, 1}); },
              ThrowsMessage<DriverError>(HasSubstr("VUID-vkCmdCopyBuffer")));
}

}  // namespace
}  // namespace refract::runtime
