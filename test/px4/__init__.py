"""This makes the folder a package, so that its stand-in ends with its last test and not with the whole run."""
