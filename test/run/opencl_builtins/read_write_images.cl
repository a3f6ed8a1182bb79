//@ options -cl-std=CL3.0
//@ requires images

// Each work-item sees its own write after a fence, and its neighbor's after a barrier.
//@ run in_place global=2 local=2
//@ arg image = texture:2x1:r32sint:3, 5
//@ expect image = 11, 7
kernel void in_place(read_write image2d_t image) {
  const int2 own = (int2)(get_global_id(0), 0);
  write_imagei(image, own, read_imagei(image, own) * 2);
  atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
  write_imagei(image, own, read_imagei(image, own) + 1);
  work_group_barrier(CLK_IMAGE_MEM_FENCE);
  const int4 other = read_imagei(image, (int2)(1, 0) - own);
  work_group_barrier(CLK_IMAGE_MEM_FENCE);
  write_imagei(image, own, other);
}
