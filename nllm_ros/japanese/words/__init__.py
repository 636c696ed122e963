"""Text to a lattice: every word that fits, wherever it fits. Nothing here chooses between them, or knows a meaning."""
