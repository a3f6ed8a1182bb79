#pragma once

#include <vector>

#include "api/back_end.h"
#include "api/pipeline.h"
#include "ir/pass.h"
#include "passes/optimize/optimizer.h"

namespace refract::test {

inline std::vector<const ir::Pipeline*> AllPipelines() {
  return {&kCommonPipeline,
          &passes::kOptimizer,
          &BackEndOf(Target::kSpirv).pipeline,
          &BackEndOf(Target::kMsl).pipeline,
          &BackEndOf(Target::kOpenCl).pipeline,
          &BackEndOf(Target::kIr).pipeline,
          &BackEndOf(Target::kHlsl).pipeline,
          &BackEndOf(Target::kGlsl).pipeline,
          &BackEndOf(Target::kWgsl).pipeline};
}

}  // namespace refract::test
