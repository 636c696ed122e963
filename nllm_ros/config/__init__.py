"""The shipped YAML, and the one place where a configuration file is read."""
