// Maps OpenCL's image types and formats to the runtime's textures.
#pragma once

#include <CL/cl.h>

#include "icd/pixels.h"
#include "icd/region.h"
#include "runtime/texture.h"

namespace refract::icd {

// The properties that differ between the types of image.
struct ImageType {
  cl_mem_object_type name;
  TextureShape::Dimension dimension;
  size_t axes;  // The number of dimensions of one layer.
  bool arrayed;
};

// Fails with `code` if it is not a type of image.
const ImageType& FindImageType(cl_mem_object_type name, cl_int code);

// Fails unless the format is valid and the device has it for that type and use.
const ImageFormat& FindFormat(const cl_image_format* format, const ImageType& type,
                              cl_mem_flags flags);
cl_image_format NameOfFormat(const ImageFormat& format);

// `extent` has the layers of an array as its last axis.
runtime::TextureDescription DescribeTexture(const ImageFormat& format, const ImageType& type,
                                            cl_mem_flags flags, const Triple& extent);

}  // namespace refract::icd
