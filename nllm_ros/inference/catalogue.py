"""The Swallow models that ``nllm-ros model pull`` knows by name, the preferred one first."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    repository: str
    file: str  # or a pattern that matches one file
    download_gb: float
    memory_gb: float  # an estimate: the weights, llama.cpp's repacked copy of 70 % of them, and the default context
    licence: str
    note: str


# fmt: off
CATALOGUE = (
    Entry("swallow-8b", "mmnga/Llama-3.1-Swallow-8B-Instruct-v0.5-gguf",
          "Llama-3.1-Swallow-8B-Instruct-v0.5-Q4_K_M.gguf", 4.9, 9.4, "Llama 3.3 and Gemma terms",
          "the default, for a 16 GB computer"),
    Entry("qwen3-swallow-8b", "mmnga-o/Qwen3-Swallow-8B-RL-v0.2-gguf",
          "Qwen3-Swallow-8B-RL-v0.2-Q4_K_M.gguf", 5.0, 9.7, "Apache-2.0",
          "trained to reason first, which the grammar prevents"),
    Entry("swallow-2b", "mmnga/Gemma-2-Llama-Swallow-2b-it-v0.1-gguf",
          "*Q4_K_M.gguf", 1.7, 3.8, "Llama 3.3 and Gemma terms",
          "for an 8 GB computer"),
    Entry("tinyswallow-1.5b", "SakanaAI/TinySwallow-1.5B-Instruct-GGUF",
          "tinyswallow-1.5b-instruct-q8_0.gguf", 1.7, 3.1, "Apache-2.0 and Gemma terms",
          "the smallest, by Sakana AI"),
)
# fmt: on

BY_NAME = {entry.name: entry for entry in CATALOGUE}
