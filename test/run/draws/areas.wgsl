// Culling, viewports and scissors. Each vertex is an x, a y and a number.

// The left triangle is counterclockwise, and the right one is clockwise.
//@ draw place.wgsl:main paint.wgsl:main vertices=6 cull=back
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = 0, -4, 1,  0, 4, 1,  -4, 0, 1,    0, -4, 2,  0, 4, 2,  4, 0, 2
//@ arg frame:0 = texture:2x1:r32float
//@ expect frame:0 = 1, 0

//@ draw place.wgsl:main paint.wgsl:main vertices=6 cull=front
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg frame:0 = texture:2x1:r32float
//@ expect frame:0 = 0, 2

//@ draw place.wgsl:main paint.wgsl:main vertices=6 cull=back front=cw
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg frame:0 = texture:2x1:r32float
//@ expect frame:0 = 0, 2

// Both are measured from the top left corner.
//@ draw place.wgsl:main paint.wgsl:main vertices=6 viewport=1,0,2,2
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg frame:0 = texture:4x3:r32float
//@ expect frame:0 = (0, 1, 2, 0)*2, 0*4

//@ draw place.wgsl:main paint.wgsl:main vertices=6 scissor=1,1,3,2
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg frame:0 = texture:4x3:r32float
//@ expect frame:0 = 0*4, (0, 1, 2, 2)*2

// A viewport may reach outside the frame.
//@ draw place.wgsl:main paint.wgsl:main vertices=6 viewport=-1,0,4,5 scissor=0,0,4,1
//@ attributes mesh = position:float32x2, color:float32
//@ arg mesh = previous
//@ arg frame:0 = texture:4x3:r32float
//@ expect frame:0 = 1, 2, 2, 0,  0*8

// Half of the way from 0.25 to 0.5.
//@ draw place.wgsl:main viewport=0,0,1,1,0.25,0.5
//@ attributes mesh = position:float32x3, color:float32
//@ arg mesh = -1, -1, 0.5, 0,  3, -1, 0.5, 0,  -1, 3, 0.5, 0
//@ arg frame:depth = texture:2x1:fill:1
//@ expect frame:depth = 0.375, 1
