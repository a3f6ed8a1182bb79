// The part of reflection_fields.h for the structs and enums that only shaders have.
#pragma once

#include "refract/reflection.h"
#include "refract/refract_reflection.h"
#include "serial/fields.h"

namespace refract {

constexpr auto NamesOf(Resource::SampleType /*type*/) {
  return EnumNames<Resource::SampleType::kUint, REFRACT_SAMPLE_UINT>(
      "none", "float", "unfilterable_float", "depth", "sint", "uint");
}

constexpr auto NamesOf(Resource::SamplerType /*type*/) {
  return EnumNames<Resource::SamplerType::kComparison, REFRACT_SAMPLER_COMPARISON>(
      "none", "filtering", "non_filtering", "comparison");
}

constexpr auto NamesOf(StageVariable::Interpolation /*interpolation*/) {
  return EnumNames<StageVariable::Interpolation::kFlat, REFRACT_INTERPOLATION_FLAT>(
      "none", "perspective", "linear", "flat");
}

constexpr auto NamesOf(StageVariable::Sampling /*sampling*/) {
  return EnumNames<StageVariable::Sampling::kSample, REFRACT_SAMPLING_SAMPLE>("none", "center",
                                                                              "centroid", "sample");
}

template <>
struct Fields<SampledPair> {
  using C = refract_sampled_pair;
  static void Visit(auto& self, auto& field) {
    auto& [texture, sampler, sampler_type] = self;
    field("texture", texture, &C::texture);
    field("sampler", sampler, &C::sampler);
    field("sampler_type", sampler_type, &C::sampler_type);
  }
};

template <>
struct Fields<KeptSize> {
  using C = refract_kept_size;
  static void Visit(auto& self, auto& field) {
    auto& [value, override_name] = self;
    field("value", value, &C::value, value != 0);
    field("override_name", override_name, &C::override_name, !override_name.empty());
  }
};

template <>
struct Fields<KeptArray> {
  using C = refract_kept_array;
  static void Visit(auto& self, auto& field) {
    auto& [name, count, stride] = self;
    field("name", name, &C::name);
    field("count", count, &C::count);
    field("stride", stride, &C::stride);
  }
};

template <>
struct Fields<BuiltInValue> {
  using C = refract_built_in_value;
  static void Visit(auto& self, auto& field) {
    auto& [name, invariant, count] = self;
    field("name", name, &C::name);
    field("invariant", invariant, &C::invariant, invariant);
    field("count", count, &C::count, count != 0);
  }
};

template <>
struct Fields<SubgroupMatrixConfig> {
  using C = refract_subgroup_matrix_config;
  static void Visit(auto& self, auto& field) {
    auto& [component_type, result_type, m, n, k] = self;
    field("component_type", component_type, &C::component_type);
    field("result_type", result_type, &C::result_type);
    field("m", m, &C::m);
    field("n", n, &C::n);
    field("k", k, &C::k);
  }
};

template <>
struct Fields<NamedConstant> {
  using C = refract_named_constant;
  static void Visit(auto& self, auto& field) {
    auto& [name, type, values] = self;
    field("name", name, &C::name);
    field("type", type, &C::type);
    field("values", values, CList(&C::values, &C::value_count));
  }
};

}  // namespace refract
