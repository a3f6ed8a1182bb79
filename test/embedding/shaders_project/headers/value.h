int Value(void) { return 1; }
