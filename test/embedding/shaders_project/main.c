#include <stdio.h>

#include "metal.h"
#include "scene.wgsl.h"
#include "vulkan.h"

static_assert(offsetof(Scene, sun) == 16, "a vec3f is aligned to 16 bytes");

int main(void) {
  fwrite(my_shaders_fill_cl_spv, sizeof my_shaders_fill_cl_spv, 1, stdout);
  fputs(my_shaders_fill_cl_spv_json, stdout);
  fputs(_2_caf___wgsl_metal, stdout);
  return 0;
}
