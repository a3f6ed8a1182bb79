//@ options --extensions -wgpu_int64,+f16,-texel_buffers,+texel_buffers
enable wgpu_int64;  //@ error the extension 'wgpu_int64' is turned off
requires texel_buffers;
