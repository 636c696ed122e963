"""Reading and writing Japanese. Importing this package loads no tokeniser: the bridge uses its wording."""
