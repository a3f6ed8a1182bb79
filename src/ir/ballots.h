// Builds and examines ballots. A ballot is a vec4<u32> with a bit for each lane of a subgroup.
#pragma once

#include "ir/builder.h"

namespace refract::ir {

// The ballot of every lane that a full subgroup has.
Value EveryLane(Builder& builder);
// The ballot of the lanes whose number has this relation, such as kLt, to the invocation's own.
Value LanesComparedToOwn(Builder& builder, Op relation);

// Returns a bool.
Value HasLane(Builder& builder, Value ballot, Value lane);
// Counts the lanes that are in both ballots.
Value CountLanes(Builder& builder, Value ballot, Value among);
// Returns the number of the ballot's lowest or highest lane, or all ones if it has no lane.
Value FindLane(Builder& builder, Value ballot, bool lowest);

// How many subgroups a workgroup of that size has.
Value CountSubgroups(Builder& b, Value workgroup_size);

}  // namespace refract::ir
