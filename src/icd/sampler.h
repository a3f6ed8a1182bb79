#pragma once

#include <utility>
#include <vector>

#include "icd/object.h"

namespace refract::icd {

class Sampler : public ContextObject {
 public:
  using Handle = cl_sampler;
  static constexpr cl_int kInvalid = CL_INVALID_SAMPLER;
  static constexpr const char* kNoun = "a sampler";

  struct Description {
    cl_bool normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    std::vector<cl_sampler_properties> properties;
  };

  Sampler(Ref<Context> context, Description description)
      : ContextObject(std::move(context)), description_(std::move(description)) {}

  const Description& description() const { return description_; }
  // What a kernel receives: the CLK_ flags that would declare this sampler in OpenCL C.
  cl_uint Flags() const;

 private:
  Description description_;
};

}  // namespace refract::icd
