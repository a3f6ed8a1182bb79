// The `expand` column of the op table. The folder also runs these on constants. So if the op as a
// whole has a value, no step of its expansion may overflow, divide by zero or give a NaN.
#pragma once

#include "ir/value.h"

namespace refract::ir {

class Builder;

using Expansion = Value(Builder& builder, TypeId result, Values operands);

// expand_integers.cc
Expansion ExpandConvertClamped;
Expansion ExpandRem;
Expansion ExpandDivTotal;
Expansion ExpandRemTotal;
Expansion ExpandShlMasked;
Expansion ExpandShrMasked;
Expansion ExpandAll;
Expansion ExpandAny;
Expansion ExpandCountLeadingZeros;
Expansion ExpandCountTrailingZeros;
Expansion ExpandFirstLeadingBit;
Expansion ExpandFirstTrailingBit;
Expansion ExpandReverseBits;
Expansion ExpandExtractBits;
Expansion ExpandInsertBits;
Expansion ExpandAbs;
Expansion ExpandSign;

// expand_math.cc
Expansion ExpandClamp;
Expansion ExpandSaturate;
Expansion ExpandFract;
Expansion ExpandFma;
Expansion ExpandMix;
Expansion ExpandStep;
Expansion ExpandSmoothStep;
Expansion ExpandDegrees;
Expansion ExpandRadians;
Expansion ExpandDot;
Expansion ExpandCross;
Expansion ExpandLength;
Expansion ExpandDistance;
Expansion ExpandNormalize;
Expansion ExpandFaceForward;
Expansion ExpandReflect;
Expansion ExpandRefract;
Expansion ExpandMatrixAdd;
Expansion ExpandMatrixSub;
Expansion ExpandMatrixScale;
Expansion ExpandMatrixTimesVector;
Expansion ExpandVectorTimesMatrix;
Expansion ExpandMatrixTimesMatrix;
Expansion ExpandTranspose;
Expansion ExpandDeterminant;

// expand_packing.cc
Expansion ExpandPackSnorm;
Expansion ExpandPackUnorm;
Expansion ExpandPackBytes;
Expansion ExpandPackBytesClamped;
Expansion ExpandPackHalves;
Expansion ExpandUnpackSnorm;
Expansion ExpandUnpackUnorm;
Expansion ExpandUnpackBytes;
Expansion ExpandUnpackHalves;
Expansion ExpandQuantizeToF16;
Expansion ExpandDotSignedBytes;
Expansion ExpandDotUnsignedBytes;

}  // namespace refract::ir
