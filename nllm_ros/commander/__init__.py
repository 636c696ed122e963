"""The dialogue: a sentence in, a decision out."""
