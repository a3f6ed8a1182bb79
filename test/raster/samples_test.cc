// Attachments, the depth test, blending and resolving.
#include <gmock/gmock.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/metal_cpu/raster/attachment.h"
#include "runtime/metal_cpu/raster/blending.h"
#include "runtime/metal_cpu/raster/depth.h"

namespace refract::runtime::metal_cpu::raster {
namespace {

using testing::ElementsAre;
using enum BlendFactor;

template <typename T>
Attachment View(std::vector<T>& texels, std::string_view format, uint32_t samples = 1,
                Extent size = {1, 1, 1}) {
  return {{.format = FindTexelFormat(format), .size = size, .samples = samples},
          std::as_writable_bytes(std::span(texels))};
}

TEST(Attachment, KeepsThePixelsSamplesSideBySide) {
  std::vector<uint8_t> texels(8);
  const Attachment attachment = View(texels, "r8uint", 2, {2, 2, 1});
  attachment.Store({1, 0}, 0, {{5}});
  attachment.Store({0, 1}, 1, {{6}});
  EXPECT_THAT(texels, ElementsAre(0, 0, 5, 0, 0, 6, 0, 0));
  EXPECT_THAT(attachment.Load({0, 1}, 1).channels, ElementsAre(6, 0, 0, 1));
}

TEST(DepthTest, StoresOnlyWhatPassesAndOnlyIfAsked) {
  std::vector<float> depths = {0.5};
  const Attachment attachment = View(depths, "depth32float");
  EXPECT_FALSE((DepthStencilTest{{Comparison::kLess, true}}.Apply(attachment, {}, 0, 0.5)));
  EXPECT_TRUE((DepthStencilTest{{Comparison::kGreater, false}}.Apply(attachment, {}, 0, 0.75)));
  EXPECT_THAT(depths, ElementsAre(0.5));
  EXPECT_TRUE((DepthStencilTest{{Comparison::kLess, true}}.Apply(attachment, {}, 0, 0.25)));
  EXPECT_THAT(depths, ElementsAre(0.25));
}

TEST(DepthTest, ComparesAtThePrecisionOfTheFormat) {
  std::vector<uint16_t> depths = {1000};
  const Attachment attachment = View(depths, "depth16unorm");
  EXPECT_FALSE(DepthStencilTest{{Comparison::kLess}}.Apply(attachment, {}, 0, 999.75 / 65535));
  EXPECT_TRUE(DepthStencilTest{{Comparison::kEqual}}.Apply(attachment, {}, 0, 999.75 / 65535));
}

TEST(Blending, HasFactorsForColorAndForAlpha) {
  constexpr ColorState kOver = {.color = {kSourceAlpha, kOneMinusSourceAlpha},
                                .alpha = {kOne, kDestination}};
  EXPECT_FALSE(UsesSecondSource(kOver));
  const Color result = Blend(kOver, *FindTexelFormat("rgba16float"),
                             {.source = {{4, 8, 0, 0.25}}, .destination = {{0, 4, 8, 0.5}}});
  EXPECT_THAT(result.channels, ElementsAre(1, 5, 6, 0.5));
}

TEST(Blending, ClampsBothSourcesForANormalizedFormat) {
  constexpr BlendEquation kMix = {kSecondSource, kOneMinusSecondSource};
  constexpr ColorState kState = {kMix, kMix};
  EXPECT_TRUE(UsesSecondSource(kState));
  const Color result = Blend(kState, *FindTexelFormat("rgba8unorm"),
                             {{{3, -1, 0.25, 0}}, {{0.5, 0.5, 2, -1}}, {{0, 1, 1, 0.75}}});
  EXPECT_THAT(result.channels, ElementsAre(0.5, 0.5, 0.25, 0.75));
}

TEST(Resolve, TakesTheMeanInLinearLight) {
  std::vector<uint8_t> samples = {255, 255, 0, 100, 0, 255, 0, 200};
  std::vector<uint8_t> pixel(4);
  Resolve(View(samples, "rgba8unorm-srgb", 2), View(pixel, "rgba8unorm-srgb"));
  EXPECT_THAT(pixel, ElementsAre(188, 255, 0, 150));
}

TEST(Resolve, TakesTheFirstSampleOfDepthsAndIntegers) {
  std::vector<uint16_t> samples = {10, 20, 30, 40};
  for (const std::string_view format : {"depth16unorm", "r16uint"}) {
    std::vector<uint16_t> pixels(2);
    Resolve(View(samples, format, 2, {2, 1, 1}), View(pixels, format, 1, {2, 1, 1}));
    EXPECT_THAT(pixels, ElementsAre(10, 30)) << format;
  }
}

}  // namespace
}  // namespace refract::runtime::metal_cpu::raster
