float f(float x) { return metal::sin(x); }  // error: no member named 'sin'
