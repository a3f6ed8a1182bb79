@fragment fn f(@location(0x40000000) a:vec4f,@location(0) b:vec4f)->@location(0) vec4f{return a+b;}
//
