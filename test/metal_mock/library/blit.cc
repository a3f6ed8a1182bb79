// Copies between buffers and textures.

#include <algorithm>
#include <optional>
#include <span>

#include "metal_mock/library/commands.h"
#include "runtime/depth_stencil.h"

namespace metal_mock {
namespace {

struct BlitCommandEncoder : CommandEncoder {
  using Api = mtl::BlitCommandEncoder;
};

// A box of one slice of a texture, and where its rows lie in a buffer.
struct Transfer {
  Shared<Texture> texture;
  UInteger slice, level;
  mtl::Origin origin;
  mtl::Size size;
  Shared<Buffer> buffer;
  UInteger offset, bytes_per_row, bytes_per_image;
  mtl::BlitOption part = mtl::BlitOption::kNone;

  UInteger ValueSize() const {
    if (part == mtl::BlitOption::kNone) return texture->description().format->size;
    return part == mtl::BlitOption::kDepthFromDepthStencil ? sizeof(float) : 1;
  }
  UInteger RowSize() const { return size.width * ValueSize(); }
  std::span<std::byte> Row(UInteger y, UInteger z) const {
    return buffer->Range(offset + z * bytes_per_image + y * bytes_per_row, RowSize());
  }
};

void Validate(const Transfer& transfer) {
  const runtime::TextureDescription& texture = transfer.texture->description();
  const mtl::Size size = transfer.size;
  Require(texture.samples == 1, "a multisampled texture cannot be copied to or from a buffer");
  Require(transfer.level < texture.levels && transfer.slice < texture.layers,
          "the texture has no such level or slice");
  const runtime::Extent whole = texture.SizeOfLevel(transfer.level);
  Require(std::min({size.width, size.height, size.depth}) > 0 &&
              transfer.origin.x + size.width <= whole[0] &&
              transfer.origin.y + size.height <= whole[1] &&
              transfer.origin.z + size.depth <= whole[2],
          "the box is empty, or is not inside the level");
  Require(texture.format->has_depth_and_stencil() == (transfer.part != mtl::BlitOption::kNone),
          "an option must choose the depth or the stencil, if and only if the format has both");
  const UInteger texel = transfer.ValueSize();
  Require(transfer.offset % texel == 0 && transfer.bytes_per_row % texel == 0 &&
              transfer.bytes_per_image % texel == 0,
          "the offset and the strides must be multiples of a texel's size");
  Require(transfer.bytes_per_row >= transfer.RowSize() && transfer.bytes_per_row <= 32767 * texel,
          "bytesPerRow is out of range");
  Require(size.depth == 1 || transfer.bytes_per_image >= transfer.bytes_per_row * size.height,
          "bytesPerImage is too small");
  transfer.Row(size.height - 1, size.depth - 1);
}

// Copies the depths or the stencils of one row, and leaves the others as they are.
void CopyPart(const Transfer& transfer, const runtime::TextureBox& row, std::span<std::byte> values,
              bool to_texture) {
  runtime::Texture& texture = *transfer.texture->texels;
  runtime::Bytes texels(texture.description().SizeInBytes(row));
  texture.ReadBox(row, texels);
  auto planes = runtime::DepthStencilPlanes::Split(texels);
  runtime::Bytes& plane =
      transfer.part == mtl::BlitOption::kDepthFromDepthStencil ? planes.depths : planes.stencils;
  if (!to_texture) {
    std::ranges::copy(plane, values.begin());
    return;
  }
  std::ranges::copy(values, plane.begin());
  planes.Join(texels);
  texture.WriteBox(row, texels);
}

void Run(const Transfer& transfer, bool to_texture) {
  runtime::Texture& texels = *transfer.texture->texels;
  const auto narrow = [](UInteger value) { return static_cast<uint32_t>(value); };
  for (UInteger z = 0; z < transfer.size.depth; ++z) {
    for (UInteger y = 0; y < transfer.size.height; ++y) {
      runtime::TextureBox row = {
          .origin = {narrow(transfer.origin.x), narrow(transfer.origin.y + y),
                     narrow(transfer.origin.z + z)},
          .size = {narrow(transfer.size.width), 1, 1},
          .level = narrow(transfer.level)};
      if (const auto axis = texels.description().LayerAxis()) row.origin[*axis] = transfer.slice;
      if (transfer.part != mtl::BlitOption::kNone) {
        CopyPart(transfer, row, transfer.Row(y, z), to_texture);
      } else if (to_texture) {
        texels.WriteBox(row, transfer.Row(y, z));
      } else {
        texels.ReadBox(row, transfer.Row(y, z));
      }
    }
  }
}

void Add(const BlitCommandEncoder& encoder, const Transfer& transfer, bool to_texture) {
  Validate(transfer);
  encoder.Add({[=] { Run(transfer, to_texture); }});
}

// Each of these messages comes with and without a last parameter for the options.
template <typename... Option>
void DefineTransfers(const char* suffix) {
  Define(Concat("copyFromBuffer:sourceOffset:sourceBytesPerRow:sourceBytesPerImage:sourceSize:"
                "toTexture:destinationSlice:destinationLevel:destinationOrigin:",
                suffix)
             .c_str(),
         [](BlitCommandEncoder& self, const Shared<Buffer>& buffer, UInteger offset, UInteger row,
            UInteger image, mtl::Size size, const Shared<Texture>& texture, UInteger slice,
            UInteger level, mtl::Origin origin, Option... part) {
           Add(self, {texture, slice, level, origin, size, buffer, offset, row, image, part...},
               /*to_texture=*/true);
         });
  Define(Concat("copyFromTexture:sourceSlice:sourceLevel:sourceOrigin:sourceSize:toBuffer:"
                "destinationOffset:destinationBytesPerRow:destinationBytesPerImage:",
                suffix)
             .c_str(),
         [](BlitCommandEncoder& self, const Shared<Texture>& texture, UInteger slice,
            UInteger level, mtl::Origin origin, mtl::Size size, const Shared<Buffer>& buffer,
            UInteger offset, UInteger row, UInteger image, Option... part) {
           Add(self, {texture, slice, level, origin, size, buffer, offset, row, image, part...},
               /*to_texture=*/false);
         });
}

}  // namespace

void DefineBlit() {
  Define("blitCommandEncoder",
         [](CommandBuffer& self) { return OpenEncoder<BlitCommandEncoder>(self); });
  Define("copyFromBuffer:sourceOffset:toBuffer:destinationOffset:size:",
         [](BlitCommandEncoder& self, const Shared<Buffer>& source, UInteger from,
            const Shared<Buffer>& destination, UInteger to, UInteger size) {
           Require((from | to | size) % 4 == 0, "on macOS, offsets and sizes are multiples of 4");
           Require(source != destination || from + size <= to || to + size <= from,
                   "the ranges overlap");
           source->Range(from, size);
           destination->Range(to, size);
           self.Add({[=] { destination->memory->Write(to, source->Range(from, size)); }});
         });
  DefineTransfers<>("");
  DefineTransfers<mtl::BlitOption>("options:");
}

}  // namespace metal_mock
