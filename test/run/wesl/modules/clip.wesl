struct Pair { low: f32, high: u32 }
const limit = Pair(0, 5);

fn apply(x: u32) -> u32 { return min(x, limit.high); }
fn draw() -> u32 { return counter::next(); }
