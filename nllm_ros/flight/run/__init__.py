"""One approved plan, from its admission to its end."""
