"""What lies under the map: the site's own tiles or orthophoto, and the shaded terrain where those have nothing.

The server paints one picture for each view. Only ``studio`` runs in the console's process.
"""
