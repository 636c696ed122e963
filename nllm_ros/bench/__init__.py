"""``nllm-ros bench``: each latency beside its baseline, measured in one run."""
