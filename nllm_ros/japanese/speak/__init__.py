"""All that we say. It needs no dictionary, so the bridge can use it."""
