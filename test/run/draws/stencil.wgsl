// One triangle covers each frame at a depth of 0.5. It has no fragment stage unless that is named.

//@ draw place.wgsl:main
//@ stencil pass=keep reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = -1, -1, 0.5,  3, -1, 0.5,  -1, 3, 0.5
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 0, 9, 255

//@ draw place.wgsl:main
//@ stencil pass=zero reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 0, 0, 0

//@ draw place.wgsl:main
//@ stencil pass=replace reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 5, 5, 5

//@ draw place.wgsl:main
//@ stencil pass=increment-clamp reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 1, 10, 255

//@ draw place.wgsl:main
//@ stencil pass=decrement-clamp reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 0, 8, 254

//@ draw place.wgsl:main
//@ stencil pass=invert reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 255, 246, 0

//@ draw place.wgsl:main
//@ stencil pass=increment-wrap reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 1, 10, 0

//@ draw place.wgsl:main
//@ stencil pass=decrement-wrap reference=5
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:3x1:stencil8:0, 9, 255
//@ expect frame:depth = 255, 8, 254

// A texel is a depth and a stencil. The first fails the stencil test, and the second the depth
// test. The reference is on the left of the comparison.
//@ draw place.wgsl:main paint.wgsl:main
//@ stencil compare=less reference=5 fail=zero depth-fail=increment-clamp pass=replace
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth24plus-stencil8:1, 4,  0.25, 8,  1, 8
//@ expect frame:0 = 0, 0, 7
//@ expect frame:depth = 1, 0,  0.25, 9,  0.5, 5

// The test sees the low four bits, and the write changes the high four.
//@ draw place.wgsl:main
//@ stencil compare=equal reference=0xA3 read-mask=0x0F write-mask=0xF0 pass=replace
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:2x1:depth32float-stencil8:1, 19,  1, 20
//@ expect frame:depth = 0.5, 163,  1, 20

// Each sample has a stencil of its own.
//@ draw place.wgsl:main
//@ stencil compare=greater reference=100 pass=increment-wrap
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:1x1:depth24plus-stencil8:samples=4:1, 0,  1, 85,  1, 170,  0.25, 3
//@ expect frame:depth = 0.5, 1,  0.5, 86,  1, 170,  0.25, 3

// The left triangle faces front, and the right one faces back.
//@ draw place.wgsl:main vertices=6
//@ stencil front pass=increment-wrap
//@ stencil back pass=decrement-wrap
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = 0, -4, 0,  0, 4, 0,  -4, 0, 0,    0, -4, 0,  0, 4, 0,  4, 0, 0
//@ arg tint = 0
//@ arg frame:depth = texture:2x1:stencil8:fill:10
//@ expect frame:depth = 11, 9
