// A C program fills the generated structs, and a shader reads those bytes back.
#include "cli/command_fixture.h"

namespace refract {
namespace {

using testing::HasSubstr;

class Header : public CommandTest {
 protected:
  // `body` runs as C and as C++, and both must write the same bytes, which go to data.bin.
  void WriteData(const std::string& includes, const std::string& body) const {
    Write("host.c", "#include <stdio.h>\n" + includes + "\nint main(void) {" + body + "}\n");
    Expect(0,
           "W='-Wall -Wextra -Wpadded -pedantic -Werror' && cc -std=c11 $W host.c -o c && "
           "cc -x c++ -std=c++11 $W host.c -o cc && ./c > data.bin && ./cc | cmp - data.bin");
  }
};

TEST_F(Header, HasWgslsLayout) {
  Write("a.wgsl", R"(
      struct Light { on: u32, color: vec3f, @size(12) power: f32 }
      struct Scene { int: i32, basis: mat3x3f, lights: array<Light, 2>, @align(32) points: array<vec3u, 2>,
                     größe: atomic<u32>, items: array<vec2f> }
      @group(0) @binding(0) var<storage, read_write> scene: Scene;
      @group(0) @binding(1) var<storage, read_write> out: array<f32, 7>;
      @compute @workgroup_size(1) fn main() {
        out = array(f32(scene.int), scene.basis[2].y, scene.lights[1].color.z, scene.lights[1].power,
                    f32(scene.points[1].z), f32(atomicLoad(&scene.größe)), scene.items[1].y);
      })");
  Expect(0, "refract compile a.wgsl -o a.h && refract compile a.wgsl -o a.h");
  WriteData("#include \"a.h\"", R"(
      static union { Scene s; float floats[128]; } u;
      u.s.int_ = -1; u.s.basis[2][1] = 2; u.s.lights[1].color[2] = 3; u.s.lights[1].power = 4;
      u.s.points[1][2] = 5; u.s.gruc3b6uc39fe = 6;
      u.floats[(Scene_items_offset + Scene_items_stride) / 4 + 1] = 7;
      fwrite(&u, Scene_items_offset + 2 * Scene_items_stride, 1, stdout);)");
  EXPECT_EQ(Expect(0, "refract run a.wgsl --arg scene=@data.bin --arg out=0*7 --print out"),
            "out = -1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0\n");
}

TEST_F(Header, HasOpenClsLayout) {
  Write("k.cl", R"(
      typedef union { char c; short3 v; } Either;
      struct __attribute__((packed)) Tight { char c; int i; };
      typedef struct { char class; float3 f; Either e; struct Tight t[2]; global int* p; long l; } Item;
      kernel void k(global Item* in, global int* out) {
        out[0] = in[1].class; out[1] = in[1].f.z; out[2] = in[1].e.v.z; out[3] = in[1].t[1].i;
        out[4] = in[1].l;
      })");
  Expect(0, "refract compile k.cl --to header --out-dir .");
  WriteData("#include \"k.h\"", R"(
      static Item in[2];
      in[1].class_ = 1; in[1].f[2] = 2; in[1].e.v[2] = 3; in[1].t[1].i[0] = 4; in[1].l = 5;
      fwrite(in, sizeof in, 1, stdout);)");
  EXPECT_EQ(Expect(0, "refract run k.cl --arg in=@data.bin --arg out=0*5 --print out"),
            "out = 1, 2, 3, 4, 5\n");
}

TEST_F(Header, TwoMayShareAStructOnlyIfItIsTheSame) {
  Write("view.wesl", "struct View { @if(WHOLE) x: u32, @else x: f32 }");
  Write("a.wesl", "@group(0) @binding(0) var<uniform> view: package::view::View;");
  Expect(0, "refract compile a.wesl -o a.h && refract compile a.wesl -DWHOLE -o whole.h");
  Write("b.h", Read("a.h") + "typedef View Other;\n");
  Expect(0, "cc -fsyntax-only -include a.h -x c b.h 2> /dev/null");
  EXPECT_THAT(Expect(1, "cc -fsyntax-only -include whole.h -x c b.h"), HasSubstr("redefinition"));
}

TEST_F(Header, ReplacesNoHandWrittenFile) {
  Write("a.wgsl", kScaleShader);
  Write("a.h", "int mine;");
  for (const std::string words : {"-o a.h", "--to header --out-dir ."}) {
    EXPECT_THAT(Expect(2, "refract compile a.wgsl " + words),
                HasSubstr("which Refract did not write"));
  }
  EXPECT_EQ(Read("a.h"), "int mine;");
}

}  // namespace
}  // namespace refract
