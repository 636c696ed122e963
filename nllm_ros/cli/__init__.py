"""The nllm-ros command, one file a subcommand."""
