// Runs the kernels of kernels/ on metal-cpu.
#include "runtime/metal_cpu/metal_cpu.h"

#include <gmock/gmock.h>

#include <array>
#include <map>

#include "platform/files.h"

namespace refract::runtime {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Values = std::array<int32_t, 5>;

// A kernel of undefined.metal, and what its trap must say.
constexpr std::pair<const char*, const char*> kTraps[] = {
    {"add", "signed integer overflow in an addition, in line 5 of the MSL:\nkernel void add("},
    {"multiply", "signed integer overflow in a multiplication"},
    {"magnitude", "signed integer overflow in a negation"},
    {"vector_add", "signed integer overflow in a vector"},
    {"narrow_add", "signed integer overflow in a vector"},
    {"quotient", "division by zero"},
    {"vector_quotient", "division by zero"},
    {"modulo", "remainder with a negative operand"},
    {"modulo_in_place", "remainder with a negative operand"},
    {"vector_modulo", "remainder with a negative operand"},
    {"shift", "shift count out of range"},
    {"convert", "out of the integer's range"},
    {"vector_convert", "out of the integer's range"},
    {"reversed_clamp", "minimum above its maximum"},
    {"bit_field", "runs past its integer"},
    {"vector_index", "vector index out of range"},
    {"matrix_index", "matrix index out of range"},
    {"array_index", "array index out of range"},
    {"c_array_index", "array index out of range"},
    {"misaligned", "misaligned access"},
    {"far_read", "at byte 4294967296 of 'a' [[buffer(0)]], which has 20 bytes"},
    {"near_write", "a write out of bounds, next to 'a'"},
    {"write_before", "a write out of bounds, next to 'a'"},
    {"wild_pointer", "memory that is not the kernel's"},
    {"large_reference", "a buffer that is smaller than the type of the reference"},
    {"skipped_barrier", "a barrier that some threads"},
};

constexpr const char* kSelfCheckingKernels[] = {"vectors", "matrices", "functions", "barriers",
                                                "simd_groups"};

// The kernels of one file, each with a buffer in slot 0 and threadgroup memory to hand.
class Kernels {
 public:
  void Add(const std::string& name, const std::string& kernel, std::vector<Resource> resources) {
    positions_[name] = reflection_.entry_points.size();
    reflection_.entry_points.push_back(
        {.name = name,
         .target_name = kernel,
         .resources = std::move(resources),
         .hidden_arguments = {{.kind = HiddenArgument::Kind::kWorkgroupMemory,
                               .size = 16,
                               .slot = {Slot::Kind::kThreadgroup}}}});
  }
  void Add(const std::string& kernel) { Add(kernel, kernel, {BufferAt(0)}); }

  static Resource BufferAt(uint32_t slot, bool writable = true) {
    return {.name = "buffer" + std::to_string(slot),
            .writable = writable,
            .slot = {.kind = Slot::Kind::kBuffer, .index = slot}};
  }

  void Load(const std::string& path) {
    program_ = device_->CreateProgram(platform::ReadFile(path), reflection_);
  }

  // Gives every resource the same buffer.
  Values Run(const std::string& name, uint32_t threads = 1, uint32_t groups = 1) const {
    Values values = {0, 1, 2, 3, 4};
    const std::unique_ptr<Buffer> buffer = device_->CreateBuffer(sizeof(values));
    buffer->Write(0, std::as_bytes(std::span(values)));
    const size_t position = positions_.at(name);
    Launch launch = {.workgroup_count = {groups, 1, 1}, .workgroup_size = {threads, 1, 1}};
    launch.arguments.assign(reflection_.entry_points[position].resources.size(),
                            BufferRange{buffer.get(), 0, sizeof(values)});
    program_->Dispatch(position, launch);
    buffer->Read(0, std::as_writable_bytes(std::span(values)));
    return values;
  }

 private:
  std::unique_ptr<Device> device_ = OpenMetalCpu();
  Reflection reflection_;
  std::map<std::string, size_t> positions_;
  std::unique_ptr<Program> program_;
};

const Kernels& UndefinedKernels() {
  static const Kernels loaded = [] {
    Kernels kernels;
    for (const auto& [kernel, message] : kTraps) kernels.Add(kernel);
    for (const char* kernel : {"garbage", "aliasing", "alone", "fast_math", "threadgroup_reference",
                               "threadgroup_null", "device_fence"})
      kernels.Add(kernel);
    kernels.Add("two_buffers", "two_buffers", {Kernels::BufferAt(0), Kernels::BufferAt(1)});
    kernels.Add("unbound", "two_buffers", {Kernels::BufferAt(0)});
    kernels.Add("read_only", "aliasing", {Kernels::BufferAt(0, /*writable=*/false)});
    kernels.Load("kernels/undefined.metal");
    return kernels;
  }();
  return loaded;
}

void ExpectError(const std::string& name, const std::string& message) {
  EXPECT_THAT([&] { UndefinedKernels().Run(name, /*threads=*/2); },
              ThrowsMessage<DriverError>(HasSubstr(message)))
      << name;
}

TEST(MetalCpu, ComputesWhatIsDefined) {
  Kernels kernels;
  for (const char* kernel : kSelfCheckingKernels) kernels.Add(kernel);
  kernels.Load("kernels/defined.metal");
  for (const char* kernel : kSelfCheckingKernels) {
    EXPECT_EQ(kernels.Run(kernel, /*threads=*/40, /*groups=*/2)[0], 0) << "is the line that failed";
  }
}

TEST(MetalCpu, TrapsWhatIsUndefined) {
  for (const auto& [kernel, message] : kTraps) ExpectError(kernel, message);
}

TEST(MetalCpu, TrapsAMatrixFunctionInPartOfAGroup) {
  Kernels kernels;
  kernels.Add("partial_matrix");
  kernels.Load("kernels/partial_matrix.metal");
  EXPECT_THAT([&] { kernels.Run("partial_matrix", /*threads=*/2); },
              ThrowsMessage<DriverError>(HasSubstr("that part of the group calls")));
}

TEST(MetalCpu, MemoryStartsAsGarbage) {
  EXPECT_EQ(UndefinedKernels().Run("garbage", /*threads=*/1, /*groups=*/2)[0], 0);
}

TEST(MetalCpu, AssumesStrictAliasing) {
  EXPECT_THAT(UndefinedKernels().Run("aliasing"), ElementsAre(0, 7, 2, 3, 4));
}

TEST(MetalCpu, AssumesThatBuffersDoNotOverlap) {
  EXPECT_THAT(UndefinedKernels().Run("two_buffers"), ElementsAre(8, 7, 2, 3, 4));
}

TEST(MetalCpu, AssumesThatNoOtherThreadWritesThroughAReference) {
  EXPECT_THAT(UndefinedKernels().Run("threadgroup_reference", /*threads=*/2),
              ElementsAre(0, 1, 2, 3, 4));
}

TEST(MetalCpu, UsesFastMathsUnlessTheTextSaysOtherwise) {
  EXPECT_EQ(UndefinedKernels().Run("fast_math")[0], 1);
}

TEST(MetalCpu, PutsThreadgroupMemoryAtNull) {
  EXPECT_EQ(UndefinedKernels().Run("threadgroup_null")[0], 1);
}

TEST(MetalCpu, OrdersThreadgroupsOnlyThroughCoherentMemory) {
  EXPECT_THAT([] { UndefinedKernels().Run("device_fence", /*threads=*/1, /*groups=*/2); },
              ThrowsMessage<DriverError>(HasSubstr("no coherent(device) memory")));
}

TEST(MetalCpu, RefusesAConstantThatNeedsAConstructor) {
  constexpr const char* kText = "constant metal::float2x2 turns[1] = {metal::float2x2(1)};";
  EXPECT_THAT([] { OpenMetalCpu()->CreateProgram(kText, {}); },
              ThrowsMessage<DriverError>(HasSubstr("does not have a constant initializer")));
}

TEST(MetalCpu, HoldsTheHostToMetalsRules) {
  ExpectError("unbound", "the reflection puts nothing in 'b' [[buffer(1)]]");
  ExpectError("read_only", "a write to 'a' [[buffer(0)]], which is read-only");
  ExpectError("alone", "takes from 1 to 1 threads");
}

TEST(MetalCpu, GivesTheCompilersLog) {
  EXPECT_THAT([] { OpenMetalCpu()->CreateProgram("\nkernel void k() { missing(); }", {}); },
              ThrowsMessage<DriverError>(HasSubstr("program.metal:2:")));
}

TEST(MetalCpuDeathTest, SaysThatItNeedsClang) {
  const auto open_with_no_path = [] {
    setenv("PATH", "/nowhere", /*overwrite=*/1);
    try {
      OpenMetalCpu();
    } catch (const DriverError& error) {
      platform::WriteStandardError(error.what());
    }
    _exit(0);
  };
  EXPECT_EXIT(open_with_no_path(), testing::ExitedWithCode(0),
              "clang-22, which is not on the PATH");
}

}  // namespace
}  // namespace refract::runtime
