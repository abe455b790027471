package app;

class SameContextTest extends TillTest {}
