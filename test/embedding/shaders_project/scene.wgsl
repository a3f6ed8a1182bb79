struct Scene { exposure: f32, sun: vec3f }
@group(0) @binding(0) var<uniform> scene: Scene;
