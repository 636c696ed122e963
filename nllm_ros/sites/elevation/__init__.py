"""Elevation files, cut down to the ground that a site's range needs."""
