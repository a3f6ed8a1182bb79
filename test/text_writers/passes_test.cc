#include "backend/msl/passes/add_global_offset.h"
#include "backend/msl/passes/add_polyfills.h"
#include "backend/msl/passes/allow_overlapping_buffers.h"
#include "backend/msl/passes/assign_slots.h"
#include "backend/msl/passes/guard_stores_after_discard.h"
#include "backend/msl/passes/lay_out_arguments.h"
#include "backend/opencl/passes/add_polyfills.h"
#include "backend/opencl/passes/assign_slots.h"
#include "backend/opencl/passes/keep_arrays_apart.h"
#include "backend/opencl/passes/use_masks_for_bool_lanes.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/pass_array_lengths.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/passes/sign_wrapped_offsets.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

const PassFiles kPasses[] = {
    {"add_global_offset", msl::AddGlobalOffset},
    {"add_msl_polyfills", msl::AddPolyfills},
    {"add_opencl_polyfills", opencl::AddPolyfills},
    {"allow_overlapping_buffers", msl::AllowOverlappingBuffers},
    {"guard_stores_after_discard", msl::GuardStoresAfterDiscard},
    {"hoist_constant_tables", text::HoistConstantTables},
    {"keep_arrays_apart", opencl::KeepArraysApart},
    {"metal_assign_slots", [](ir::Module& module) { msl::AssignSlots(module, {}); }},
    {"metal_assign_listed_slots",
     [](ir::Module& module) {
       msl::AssignSlots(module, {.bindings = {{{0, 1}, {0, 0}}, {{3, 3}, {0, 1}}}});
     }},
    {"metal_lay_out_arguments", msl::LayOutArguments},
    {"opencl_assign_slots", opencl::AssignSlots},
    {"pass_array_lengths", text::PassArrayLengths},
    {"remove_pointer_lets", text::RemovePointerLets},
    {"sign_wrapped_offsets", text::SignWrappedOffsets},
    {"use_masks_for_bool_lanes", opencl::UseMasksForBoolLanes},
};

}  // namespace
}  // namespace refract::test
