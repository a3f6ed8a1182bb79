#pragma once

#include "metal_mock/library/mock.h"
#include "runtime/draw_state.h"

namespace metal_mock {

// The encoder has the bias and the stencil's reference, so they are unset here.
struct DepthStencilState : Object {
  using Api = mtl::DepthStencilState;
  runtime::DepthState depth = {.compare = runtime::Comparison::kAlways, .writes = false};
  runtime::StencilState stencil;
  bool has_stencil = false;
};

void DefineDepthStencilState();

}  // namespace metal_mock
