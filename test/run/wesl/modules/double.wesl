struct Pair { a: u32, b: u32 }
var<private> state = 100u;

// This hides the builtin here, and nowhere else.
fn min(pair: Pair) -> u32 { return pair.a + pair.b; }

fn apply(x: u32) -> u32 { return min(Pair(x, x)) + state; }
