// Shows that metal-cpu would notice a fault in the MSL that we write for render stages. Each test
// edits the generated text, and expects another picture.
#include <gmock/gmock.h>

#include <memory>
#include <ostream>
#include <string>
#include <string_view>

#include "drawing_support.h"
#include "refract/compiler.h"

namespace refract::runtime {
namespace {

using testing::FloatNear;
using testing::Not;
using testing::Pointwise;

constexpr std::string_view kScene = R"(
    enable clip_distances;

    struct Varyings {
      @builtin(position) position: vec4f,
      @builtin(clip_distances) distances: array<f32, 1>,
      @location(0) in_perspective: f32,
      @location(1) @interpolate(linear) on_screen: f32,
      @location(2) @interpolate(flat) first: f32,
    }
    struct Pixel {
      @location(0) weights: vec2f,
      @location(1) others: vec2f,
      @builtin(frag_depth) depth: f32,
    }

    @vertex
    fn place(@location(0) position: vec4f, @location(1) weight: f32, @location(2) tag: f32,
             @builtin(instance_index) instance: u32) -> Varyings {
      return Varyings(position, array(position.y), weight + f32(instance), weight, tag);
    }

    @fragment
    fn shade(@builtin(position) position: vec4f, @location(0) in_perspective: f32,
             @location(1) @interpolate(linear) on_screen: f32,
             @location(2) @interpolate(flat) first: f32) -> Pixel {
      if position.x > 2 { discard; }
      return Pixel(vec2(in_perspective, on_screen), vec2(first, dpdx(3 * position.x)),
                   position.x - 1);
    })";

// The frames have 3 by 2 pixels. The clip distance cuts off the lower row, and the last column is
// discarded. The second vertex is three times as far away as the others. On screen it weighs 1/12
// and 1/4 in the two pixels that remain, and so in perspective it weighs 1/34 and 1/10.
Floats RightPicture() {
  return {1.f / 34, 1.f / 12, 0.1f, 0.25f, 9, 9, 9, 9, 9, 9, 9, 9,  // The weights.
          5,        3,        5,    3,     9, 9, 9, 9, 9, 9, 9, 9,  // The others.
          0,        0.5f,     1,    1,     1, 1};                   // The depths.
}

struct Fault {
  const char* name;
  std::string_view entry_point;
  std::string_view right;
  std::string_view wrong;
  bool swaps = false;  // The text has `wrong` too, which is as long, and the two change places.
};

void PrintTo(const Fault& fault, std::ostream* out) { *out << fault.name; }

constexpr Fault kFaults[] = {
    {"VertexAttribute", "place", "[[attribute(1)]]", "[[attribute(2)]]", /*swaps=*/true},
    {"BuiltInInput", "place", "[[instance_id]]", "[[vertex_id]]"},
    {"ClipDistance", "place", "[[clip_distance]]", ""},
    {"VaryingName", "shade", "user(location0)", "user(location2)", /*swaps=*/true},
    {"Interpolation", "shade", "[[center_no_perspective]]", "[[center_perspective]]"},
    {"Flatness", "shade", "[[flat]]", ""},
    {"Derivative", "shade", "dfdx(", "dfdy("},
    {"Discard", "shade", "discard_fragment();", ""},
    {"ColorOutput", "shade", "[[color(0)]]", "[[color(1)]]", /*swaps=*/true},
    {"DepthClamp", "shade", "saturate(", "("},
};

void Plant(const Fault& fault, std::string& code) {
  const size_t right = code.find(fault.right);
  ASSERT_NE(right, code.npos) << code;
  if (fault.swaps) {
    const size_t wrong = code.find(fault.wrong);
    ASSERT_NE(wrong, code.npos) << code;
    code.replace(wrong, fault.wrong.size(), fault.right);
  }
  code.replace(right, fault.right.size(), fault.wrong);
}

std::unique_ptr<Program> Load(std::string_view entry_point, const Fault* fault = nullptr) {
  static Canvas canvas;
  Options options;
  options.target = Target::kMsl;
  options.entry_point = std::string(entry_point);
  Result result = Compile({Language::kWgsl, "scene.wgsl", kScene}, options);
  EXPECT_TRUE(result.ok());
  if (fault != nullptr) Plant(*fault, result.code);
  return canvas.device().CreateProgram(result.code, result.reflection);
}

// Returns the three frames, one after another.
Floats Draw(const Fault* fault = nullptr) {
  static const std::unique_ptr<Program> place = Load("place");
  static const std::unique_ptr<Program> shade = Load("shade");
  Canvas canvas;
  Drawing drawing = {.vertex = {place.get()},
                     .fragment = {shade.get()},
                     .vertex_count = 3,
                     .instance_count = 1,
                     .inputs = {canvas.NewInput(0, 4, {-1, -1, 0, 1, 9, -3, 0, 3, -1, 7, 0, 1}),
                                canvas.NewInput(1, 1, {0, 1, 0}), canvas.NewInput(2, 1, {5, 6, 7})},
                     .colors = {canvas.NewFrame("rg32float", {3, 2, 1}, 9),
                                canvas.NewFrame("rg32float", {3, 2, 1}, 9)},
                     .depth = canvas.NewFrame("depth32float", {3, 2, 1}, 1),
                     .state = {.depth = {.compare = runtime::Comparison::kAlways}}};
  std::unique_ptr<Program> faulty;
  if (fault != nullptr) {
    faulty = Load(fault->entry_point, fault);
    (fault->entry_point == "place" ? drawing.vertex : drawing.fragment).program = faulty.get();
  }
  canvas.device().Draw(drawing);

  Floats picture;
  for (Texture* frame : {drawing.colors[0], drawing.colors[1], drawing.depth}) {
    const Floats values = FloatsIn(*frame);
    picture.insert(picture.end(), values.begin(), values.end());
  }
  return picture;
}

auto IsTheRightPicture() { return Pointwise(FloatNear(1e-4f), RightPicture()); }

TEST(NoPlantedFault, GivesTheRightPicture) { EXPECT_THAT(Draw(), IsTheRightPicture()); }

class PlantedFault : public testing::TestWithParam<Fault> {};

TEST_P(PlantedFault, GivesAWrongPicture) {
  EXPECT_THAT(Draw(&GetParam()), Not(IsTheRightPicture()));
}

INSTANTIATE_TEST_SUITE_P(RenderStages, PlantedFault, testing::ValuesIn(kFaults),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace refract::runtime
