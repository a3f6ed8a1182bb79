// Which texels a sampler reads along one axis of an image. A texel of -1 is the border.

#define ADDRESS_MODE_MASK 0xe

int AddressTexel(int texel, int size, uint sampler) {
  const int inside = clamp(texel, 0, size - 1);
  return (sampler & ADDRESS_MODE_MASK) == CLK_ADDRESS_CLAMP && texel != inside ? -1 : inside;
}

// A coordinate in units of texels, and no more than a few outside the image.
static float InTexels(float coordinate, int size, uint sampler) {
  if (sampler & CLK_NORMALIZED_COORDS_TRUE) {
    const uint mode = sampler & ADDRESS_MODE_MASK;
    if (mode == CLK_ADDRESS_REPEAT) coordinate -= floor(coordinate);
    if (mode == CLK_ADDRESS_MIRRORED_REPEAT) coordinate = fabs(coordinate - 2 * rint(0.5f * coordinate));
    coordinate *= size;
  }
  return clamp(coordinate, -2.0f, size + 2.0f);
}

static int WrapTexel(int texel, int size, uint sampler) {
  if ((sampler & ADDRESS_MODE_MASK) == CLK_ADDRESS_REPEAT) {
    if (texel < 0) texel += size;
    if (texel >= size) texel -= size;
  }
  return AddressTexel(texel, size, sampler);
}

int NearestTexel(float coordinate, int size, uint sampler) {
  return WrapTexel(floor(InTexels(coordinate, size, sampler)), size, sampler);
}

// The texels whose centers lie on either side of the coordinate, and the second one's weight.
float3 LinearTexels(float coordinate, int size, uint sampler) {
  const float position = InTexels(coordinate, size, sampler) - 0.5f;
  const int first = floor(position);
  return (float3)((float)WrapTexel(first, size, sampler), (float)WrapTexel(first + 1, size, sampler),
                  position - first);
}

int NearestLayer(float coordinate, int count) { return clamp(rint(coordinate), 0.0f, count - 1.0f); }

// The border is opaque if the image has neither alpha nor a padding channel in its place.
int BorderAlpha(int order) {
  const int srgb = 0x10BF;  // OpenCL C 1.2 has no name for it.
  return order == CLK_R || order == CLK_RG || order == CLK_RGB || order == CLK_LUMINANCE ||
         order == srgb;
}
