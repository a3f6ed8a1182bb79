// Which kernels get device addresses, and what is refused where there are none.
// test/run/addresses and the OpenCL driver's tests run such kernels.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "base/concat.h"
#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Result Build(std::string_view text, Options options = {}) {
  options.opencl_options = {"-cl-std=CL2.0", "-w"};
  options.validate = true;
  return Compile({Language::kOpenCl, "test.cl", text}, options);
}

Options WithoutAddresses() {
  Options options;
  options.features.Remove(Feature::kAddresses);
  return options;
}

// Where the kernel's first parameter goes.
Slot::Kind FirstSlot(const Result& result, std::string_view kernel) {
  const auto& kernels = result.reflection.entry_points;
  return std::ranges::find(kernels, kernel, &EntryPoint::name)->resources.at(0).slot.kind;
}

TEST(KernelBlocks, IncludeThePaddingAtTheirEnds) {
  const Result result = Build(R"(
typedef struct { float items[33]; } Large;
kernel void k(global float* out, float4 wide, char narrow, Large large) {
  *out = wide.x + narrow + large.items[32];
})");
  ASSERT_TRUE(result.ok());
  EXPECT_THAT(ToJson(result.reflection, Target::kSpirv), HasSubstr("\"blocks\""));
  const auto& blocks = result.reflection.entry_points[0].blocks;
  ASSERT_EQ(blocks.size(), 2U);
  EXPECT_EQ(blocks[0].slot.kind, Slot::Kind::kPushConstant);
  EXPECT_EQ(blocks[0].size, 32U);
  EXPECT_EQ(blocks[1].slot.kind, Slot::Kind::kBlock);
  EXPECT_EQ(blocks[1].slot.index, 4U);
  EXPECT_EQ(blocks[1].size, 132U);
}

// Puts the body on line 8, in the kernel `k`.
std::string KernelWith(std::string_view body) {
  return Concat(R"(
typedef struct Node { global struct Node* next; global int* data; } Node;
global int* kept;
constant int kTable[] = {1, 2, 3};
global int* Data(global Node* node) { return node->data; }
kernel void plain(global int* out) { *out = 1; }
kernel void k(global Node* nodes, global int* out, global int* other, ulong number) {
)",
                body, "\n}");
}

class NeedsAddresses : public testing::TestWithParam<std::string_view> {};

TEST_P(NeedsAddresses, GetsThemWhileOtherKernelsKeepDescriptors) {
  const Result result = Build(KernelWith(GetParam()));
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_TRUE(result.reflection.features.Has(Feature::kAddresses));
  EXPECT_EQ(FirstSlot(result, "k"), Slot::Kind::kPushConstant);
  EXPECT_EQ(FirstSlot(result, "plain"), Slot::Kind::kDescriptor);
}

TEST_P(NeedsAddresses, IsRefusedWhereThereAreNone) {
  const std::string text = KernelWith(GetParam());
  EXPECT_THAT(Messages(Build(text, WithoutAddresses())),
              AllOf(HasSubstr("test.cl:8:"), HasSubstr("lacks the 'addresses' feature")));
  EXPECT_THAT(Messages(Build(text, {.pointers = PointerMode::kDescriptors})),
              AllOf(HasSubstr("test.cl:8:"), HasSubstr("insist on descriptors")));
}

INSTANTIATE_TEST_SUITE_P(
    FollowsAForeignPointer, NeedsAddresses,
    testing::Values("*out = *nodes->data;", "*Data(nodes) = 1;", "*(global int*)number = 1;",
                    "*(global int*)((global ulong*)nodes)[1] = 1;",
                    "*(global int*)(((size_t)nodes->data + 15) & ~15UL) = 1;",
                    "union { ulong bits; global int* p; } u = {number}; *u.p = 1;",
                    "for (global Node* n = nodes; n; n = n->next) ++*out;",
                    "*(number ? out : nodes->data) = 1;", "*((global char*)0 + number) = 1;",
                    "*(global int*)(number + ((size_t)out & 15)) = 1;",
                    "Node n = *nodes; if (number) n.data = out; *n.data = 1;"));

INSTANTIATE_TEST_SUITE_P(
    LetsAnAddressEscape, NeedsAddresses,
    testing::Values("nodes->data = out;", "kept = out; *out = kept != 0;",
                    "Node n = {0, out}; nodes[number] = n;", "*(global ulong*)nodes = (ulong)out;",
                    "*out = (size_t)out >> 32;", "*out = (size_t)out & 255;",
                    "union { global int* p; uint2 v; } u = {out}; *out = u.v.y;",
                    "*(global ulong*)nodes = (ulong)kTable;",
                    "global int* none = 0; *out = out - (number ? none : none + 1);",
                    "*out = (size_t)out - number == 0;",
                    "*out = ((size_t)out ^ (size_t)other) & 255;",
                    "*out = ((size_t)out / 16) & 15;", "*out = (long)(number - (size_t)out) % 16;",
                    "*(global int*)(((size_t)out + 255) & ~255UL) = 1;",
                    "*(global int*)((size_t)out / 16 * 32) = 1;",
                    "struct { global int* p; int n; } s = {out}; *out = ((int*)&s)[1];",
                    "struct { int n[2]; global int* p; } s = {{0}, out}; *out = ((int4*)&s)->z;",
                    "struct { global int* p; int n; } s = {out}; *out = ((char*)&s)[number];"));

INSTANTIATE_TEST_SUITE_P(
    ComparesTwoBuffers, NeedsAddresses,
    testing::Values("*out = out < other;", "*out = out + number == other;", "*out = other - out;",
                    "*out = (size_t)out < (size_t)other;",
                    "*(global int*)((size_t)out + ((size_t)other - (size_t)out)) = 1;",
                    "global int* p = out; if (number) p = other; *out = p < out;",
                    "global int* p = out; while (number--) { *out += p < out; p = other; }",
                    "global int *p = out, *q = out; while (number--) { q = p; p = *q ? out : "
                    "other; *out += p < q; }"));

class KeepsDescriptors : public testing::TestWithParam<std::string_view> {};

TEST_P(KeepsDescriptors, WithOrWithoutTheFeature) {
  for (const Options& options : {Options(), WithoutAddresses()}) {
    const Result result = Build(KernelWith(GetParam()), options);
    ASSERT_TRUE(result.ok()) << Messages(result);
    EXPECT_FALSE(result.reflection.features.Has(Feature::kAddresses));
    EXPECT_EQ(FirstSlot(result, "k"), Slot::Kind::kDescriptor);
  }
}

INSTANTIATE_TEST_SUITE_P(
    CannotTell, KeepsDescriptors,
    testing::Values("*out = other != 0;", "*out = out == other;", "*out = (size_t)other > 0;",
                    "*out = (size_t)other & 15;",
                    "for (global int* p = out; p < out + number; ++p) *p = p - out;",
                    "global int* both[] = {out, other}; *both[number] = 1;",
                    "*out = ((size_t)out | (size_t)other) & 15;", "*out = -(size_t)out % 64;",
                    "*out = (((size_t)(out + number) + 15) & ~15UL) - (size_t)out;",
                    "nodes[1] = nodes[0]; *out = !nodes[0].data;"));

TEST(Addresses, AreGivenToEveryKernelThatAsks) {
  const Result result = Build(KernelWith("*out = 1;"), {.pointers = PointerMode::kAddresses});
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_EQ(FirstSlot(result, "plain"), Slot::Kind::kPushConstant);
}

TEST(Atomics, Of64BitsAreRefusedWithoutSuchIntegers) {
  Options options;
  options.features.Remove(Feature::kInt64);
  EXPECT_THAT(Messages(Build(KernelWith("atom_inc((global long*)out);"), options)),
              AllOf(HasSubstr("test.cl:8:"), HasSubstr("needs the 'int64' feature")));
}

TEST(Addresses, NeedNo64BitIntegers) {
  Options options;
  options.features.Remove(Feature::kInt64);
  const Result result = Build(KernelWith("*out = *nodes->data;"), options);
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_FALSE(result.reflection.features.Has(Feature::kInt64));
}

}  // namespace
}  // namespace refract
