"""The llama.cpp engine, on the C API of llama-cpp-python. Only the model's own process imports it."""
