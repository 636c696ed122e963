"""The checks, one file a layer. Nothing here reads a clock, a file or a socket, or asks a model."""
