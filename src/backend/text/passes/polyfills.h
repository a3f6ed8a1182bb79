// A polyfill is an IR function that computes an op which the target lacks. This header has the
// tools with which a text target's AddPolyfills pass builds them.
//
//   Before:  %f: f32 = frexp.fraction %x
//
//   After:   %f: f32 = call @fraction_f32, %x
//
//            func @fraction_f32(%x: f32) -> f32 {
//              %exponent: ptr<function, i32> = var
//              %1: f32 = call @intrinsic, %x, %exponent
//              return %1
//            }
//            func @intrinsic(...) -> f32 intrinsic "frexp($0, $1)" { unreachable }
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/builder.h"

namespace refract::text {

class Polyfills {
 public:
  // Emits a polyfill's body from its parameters, and returns its result.
  using Body = std::function<ir::Value(ir::Builder& builder, ir::Values parameters)>;

  // Turns the instruction into a call that passes its operands, or its arguments if it is a call.
  // The polyfill is built once for each stem and list of operand types. Its name is the stem, and
  // the first operand's type if that is a scalar, a vector or a matrix.
  void Replace(ir::Builder& builder, ir::InstId inst, std::string_view stem,
               std::initializer_list<std::string_view> parameter_names, const Body& body);

  // Replaces frexp.fraction or frexp.exponent, given the text of a call to the target's frexp.
  void ReplaceFrexp(ir::Builder& builder, ir::InstId inst, std::string_view frexp);

 private:
  std::map<std::pair<std::string, std::vector<uint32_t>>, ir::FunctionId> functions_;
};

// Emits a call to one of the target's own functions. In `text`, $0 stands for the first argument,
// and *$0 for the place that it points to. The printer assumes that the call can write memory.
ir::Value CallIntrinsic(ir::Builder& builder, std::string_view text, ir::TypeId result,
                        ir::Values arguments);

// Our clamp is defined if its bounds are reversed, and most targets' is not. This turns a clamp
// into min and max, unless its bounds are known to be in order.
void ExpandUnorderedClamp(ir::Builder& builder, ir::InstId clamp);

// Computes mul_high by long multiplication, with digits of half the width.
ir::Value MultiplyHigh(ir::Builder& b, ir::Value x, ir::Value y);

// Returns the mask to XOR with an invocation's lane to find its partner in a quad swap.
inline uint32_t QuadSwapMask(ir::Op op) {
  return op == ir::Op::kQuadSwapX ? 1 : op == ir::Op::kQuadSwapY ? 2 : 3;
}

}  // namespace refract::text
