// Each vertex is an x, a y and a number. A pixel shows the number of its primitive's first vertex.

// Two squares, each split by a diagonal that rises to the right. The frame's pixels miss the
// diagonals. With every other triangle turned over, all four face front.
//@ draw place.wgsl:main paint.wgsl:main vertices=6 topology=triangle-strip cull=back
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = -1, 1, 1,  -1, -1, 2,  0, 1, 3,  0, -1, 4,  1, 1, 5,  1, -1, 6
//@ arg frame:0 = texture:4x1:r32float
//@ expect frame:0 = 1, 2, 3, 4

// The largest index starts a new strip, so nothing joins the two triangles.
//@ draw place.wgsl:main paint.wgsl:main topology=triangle-strip
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg indices:uint16 = 0, 1, 2, 0xFFFF, 3, 5, 4
//@ arg frame:0 = texture:4x1:r32float
//@ expect frame:0 = 1, 0, 0, 4

//@ draw place.wgsl:main paint.wgsl:main topology=triangle-strip
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg indices:uint32 = 1, 2, 3, 0xFFFFFFFF, 2, 3, 4
//@ arg frame:0 = texture:4x1:r32float
//@ expect frame:0 = 0, 2, 3, 0

// This takes the indices 3, 4 and 5, which become the vertices 1, 2 and 3.
//@ draw place.wgsl:main paint.wgsl:main vertices=3 first-vertex=1 base-vertex=-2
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg indices:uint16 = 99, 3, 4, 5, 99
//@ arg frame:0 = texture:4x1:r32float
//@ expect frame:0 = 0, 2, 0, 0

//@ draw place.wgsl:main paint.wgsl:main first-vertex=2 topology=triangle-list
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg frame:0 = texture:4x1:r32float
//@ expect frame:0 = 0, 0, 3, 0

// The lines run through the pixels' centres, and end outside the frame or between two pixels.
//@ draw place.wgsl:main paint.wgsl:main vertices=4 topology=lines
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = -2, 0.75, 1,  2, 0.75, 2,  0.25, 0.5, 3,  0.25, -2, 4
//@ arg frame:0 = texture:4x4:r32float
//@ expect frame:0 = 1, 1, 1, 1,  (0, 0, 3, 0)*3

// The second and the fourth line are outside the frame.
//@ draw place.wgsl:main paint.wgsl:main topology=line-strip
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = -2, 0.75, 1,  2, 0.75, 2,  2, -0.25, 3,  -2, -0.25, 4,  -2, -0.75, 5
//@ arg indices:uint16 = 0, 1, 2, 3, 4, 0xFFFF, 1
//@ arg frame:0 = texture:4x4:r32float
//@ expect frame:0 = 1*4, 0*4, 3*4, 0*4

// The depth runs along a line from 0 to 2, so its second half is clipped.
//@ draw place.wgsl:main vertices=2 topology=lines
//@ attributes mesh = position:float32x3, color:float32
//@ arg mesh = -1, 0, 0, 0,  1, 0, 2, 0
//@ arg frame:depth = texture:4x1:fill:1
//@ expect frame:depth = 0.25, 0.75, 1, 1 within abs=1e-3
