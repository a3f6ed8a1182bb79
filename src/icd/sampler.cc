#include "icd/sampler.h"

#include "icd/context.h"
#include "icd/device.h"
#include "icd/entry.h"

namespace refract::icd {
namespace {

Ref<Sampler> NewSampler(const Ref<Context>& context, cl_ulong normalized, cl_ulong addressing,
                        cl_ulong filter, std::vector<cl_sampler_properties> properties) {
  TheDevice()->RequireImages();
  Require(normalized <= CL_TRUE, CL_INVALID_VALUE, "'normalized' is neither true nor false");
  Require(addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT,
          CL_INVALID_VALUE, "there is no addressing mode ", addressing);
  Require(filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR, CL_INVALID_VALUE,
          "there is no filter mode ", filter);
  return std::make_shared<Sampler>(
      context, Sampler::Description{static_cast<cl_bool>(normalized),
                                    static_cast<cl_addressing_mode>(addressing),
                                    static_cast<cl_filter_mode>(filter), std::move(properties)});
}

Ref<Sampler> CreateSampler(const Ref<Context>& context, cl_bool normalized,
                           cl_addressing_mode addressing, cl_filter_mode filter) {
  return NewSampler(context, normalized, addressing, filter, {});
}

Ref<Sampler> CreateSamplerWithProperties(const Ref<Context>& context,
                                         const cl_sampler_properties* list) {
  const Properties<cl_sampler_properties> properties(
      list, {CL_SAMPLER_NORMALIZED_COORDS, CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE},
      CL_INVALID_VALUE);
  return NewSampler(context, properties.Get(CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE),
                    properties.Get(CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP),
                    properties.Get(CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST), properties.as_given);
}

Info GetSamplerInfo(const Ref<Sampler>& sampler, cl_sampler_info name) {
  const Sampler::Description& description = sampler->description();
  switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT:
      return Value<cl_uint>(sampler->reference_count());
    case CL_SAMPLER_CONTEXT:
      return HandleValue(sampler->context());
    case CL_SAMPLER_NORMALIZED_COORDS:
      return Value<cl_bool>(description.normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
      return Value<cl_addressing_mode>(description.addressing);
    case CL_SAMPLER_FILTER_MODE:
      return Value<cl_filter_mode>(description.filter);
    case CL_SAMPLER_PROPERTIES:
      return List<cl_sampler_properties>(description.properties);
    default:
      UnknownQuery(name);
  }
}

}  // namespace

cl_uint Sampler::Flags() const {
  constexpr cl_uint kNearest = 0x10;
  constexpr cl_uint kLinear = 0x20;
  // The CLK_ADDRESS_ flags are 0, 2, 4 and so on, in the same order as the API's addressing modes.
  return description_.normalized | (description_.addressing - CL_ADDRESS_NONE) << 1 |
         (description_.filter == CL_FILTER_LINEAR ? kLinear : kNearest);
}

void AddSamplerCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(CreateSampler);
  REFRACT_ENTRY(CreateSamplerWithProperties);
  REFRACT_ENTRY_AS(RetainSampler, Retain<Sampler>);
  REFRACT_ENTRY_AS(ReleaseSampler, Release<Sampler>);
  REFRACT_ENTRY(GetSamplerInfo);
}

}  // namespace refract::icd
