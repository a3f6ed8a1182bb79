#pragma once

#include "ir/pass.h"

namespace refract::text {

// A constant array that is indexed at run time would be built again in private memory at each use.
// This pass makes it a table at program scope.
//
//   Before:  %x: f32 = extract <a constant array>, %i
//
//   After:   %p: ptr<constant, f32, read> = access @table, %i
//            %x: f32 = load %p
//
// Guarantees: equal constants share a table; only the innermost element is loaded.
void HoistConstantTables(ir::Module& module);
inline constexpr ir::Pass kHoistConstantTables = {.name = "hoist_constant_tables",
                                                  .run = HoistConstantTables,
                                                  .needs_no = ir::kCheckedIndices,
                                                  .clears = ir::kIndexedConstants,
                                                  .adds = ir::kStoredMatrices | ir::kStoredBools};

}  // namespace refract::text
