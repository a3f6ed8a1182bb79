#include <array>

#include "refract/options.h"

namespace refract {
namespace {

// In the order of enum Feature.
constexpr auto kFeatureNames = std::to_array<std::string_view>({"fp16",
                                                                "fp64",
                                                                "int8",
                                                                "int16",
                                                                "int64",
                                                                "int64_atomics",
                                                                "storage8",
                                                                "storage16",
                                                                "subgroups",
                                                                "demote",
                                                                "images",
                                                                "float_controls",
                                                                "subnormals",
                                                                "fused_fma",
                                                                "addresses",
                                                                "round_to_nearest",
                                                                "subgroup_extensions",
                                                                "reconvergence",
                                                                "int64_min_max",
                                                                "subgroup_matrix",
                                                                "descriptor_indexing",
                                                                "integer_dot"});

}  // namespace

FeatureSet FeatureSet::All() {
  FeatureSet all;
  all.bits_ = (uint64_t{1} << kFeatureNames.size()) - 1;
  return all;
}

FeatureSet FeatureSet::Default() {
  FeatureSet usual = All();
  usual.Remove(Feature::kSubnormals);
  usual.Remove(Feature::kFusedFma);
  usual.Remove(Feature::kReconvergence);
  usual.Remove(Feature::kIntegerDot);
  return usual;
}

std::vector<Feature> FeatureSet::List() const {
  std::vector<Feature> features;
  for (size_t index = 0; index < kFeatureNames.size(); ++index) {
    if (Has(static_cast<Feature>(index))) features.push_back(static_cast<Feature>(index));
  }
  return features;
}

std::string_view FeatureName(Feature feature) {
  return kFeatureNames[static_cast<size_t>(feature)];
}

std::optional<Feature> FindFeature(std::string_view name) {
  for (const Feature feature : FeatureSet::All().List()) {
    if (FeatureName(feature) == name) return feature;
  }
  return std::nullopt;
}

}  // namespace refract
