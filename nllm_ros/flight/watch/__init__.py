"""What the vehicle is doing, who is flying it, and whether that is still safe."""
