// One triangle covers each frame at a depth of 0.5.

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=never
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = -1, -1, 0.5,  3, -1, 0.5,  -1, 3, 0.5
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth32float:0.25, 0.5, 0.75
//@ expect frame:0 = 0, 0, 0
//@ expect frame:depth = 0.25, 0.5, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=less write=false
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth32float:0.25, 0.5, 0.75
//@ expect frame:0 = 0, 0, 7
//@ expect frame:depth = 0.25, 0.5, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=equal
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth32float:0.25, 0.5, 0.75
//@ expect frame:0 = 0, 7, 0
//@ expect frame:depth = 0.25, 0.5, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=less-equal write=false
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth32float:0.25, 0.5, 0.75
//@ expect frame:0 = 0, 7, 7
//@ expect frame:depth = 0.25, 0.5, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=greater
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth24plus:0.25, 0.5, 0.75
//@ expect frame:0 = 7, 0, 0
//@ expect frame:depth = 0.5, 0.5, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=not-equal write=false
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth32float:0.25, 0.5, 0.75
//@ expect frame:0 = 7, 0, 7
//@ expect frame:depth = 0.25, 0.5, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=greater-equal
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth32float:0.25, 0.5, 0.75
//@ expect frame:0 = 7, 7, 0
//@ expect frame:depth = 0.5, 0.5, 0.75

//@ draw place.wgsl:main paint.wgsl:main
//@ depth compare=always write=false
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 7
//@ arg frame:0 = texture:3x1:r32float
//@ arg frame:depth = texture:3x1:depth32float:0.25, 0.5, 0.75
//@ expect frame:0 = 7, 7, 7
//@ expect frame:depth = 0.25, 0.5, 0.75

// At 0.5 a float's step is 2^-24, so 2^20 steps are 1/16.
//@ draw place.wgsl:main
//@ depth bias=1048576
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = previous
//@ arg tint = 0
//@ arg frame:depth = texture:1x1:fill:1
//@ expect frame:depth = 0.5625

// The depth grows by 1/8 from pixel to pixel, from 5/16. The bias takes away two such steps.
//@ draw place.wgsl:main
//@ depth slope-bias=-2
//@ attributes mesh = position:float32x3
//@ attributes tint = 0, color:float32
//@ arg mesh = -1, -1, 0.25,  3, -1, 0.75,  -1, 3, 0.25
//@ arg tint = 0
//@ arg frame:depth = texture:2x1:fill:1
//@ expect frame:depth = 0.0625, 0.1875 within abs=1e-6
