"""A real model small enough for tests: SmolLM2-135M-Instruct (Apache-2.0), converted to GGUF on first use.

It reads Japanese badly, which is what the chain has to withstand. It is kept in the user's cache,
where ``proposer: auto`` does not look. Run as a script, this prints its path.
"""

import fcntl
import functools
import importlib.util
import json
import os
import sys
from pathlib import Path

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PATH = CACHE / "nllm_ros" / "test-models" / "smollm2-135m-instruct-q8_0.gguf"


def small_model():
    """The model's path. Skips the calling test, saying why, where it cannot be had or run."""
    import pytest

    if importlib.util.find_spec("llama_cpp") is None:
        pytest.skip("llama-cpp-python is not installed")
    if lack := _fetch():
        pytest.skip(lack)
    return PATH


@functools.cache
def _fetch():
    """What is lacking, if anything."""
    if PATH.exists():
        return None
    if missing := [name for name in ("gguf", "huggingface_hub") if importlib.util.find_spec(name) is None]:
        return f"making the small model needs {' and '.join(missing)}"
    from huggingface_hub import hf_hub_download

    names = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
    try:
        files = [Path(hf_hub_download(REPOSITORY, name)) for name in names]
    except Exception as error:  # the client's errors vary with its version and its HTTP library
        return f"cannot download {REPOSITORY}: {type(error).__name__}"
    PATH.parent.mkdir(parents=True, exist_ok=True)
    with PATH.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not PATH.exists():  # another worker may have made it meanwhile, and be using it
            unfinished = PATH.with_suffix(".unfinished")
            _convert(*(json.loads(file.read_bytes()) for file in files[:3]), files[3], unfinished)
            unfinished.replace(PATH)
    return None


def _convert(config, tokeniser, chat, weights, target):
    import gguf

    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)

    vocabulary = tokeniser["model"]["vocab"]
    control = {token["content"] for token in tokeniser["added_tokens"] if token["special"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in control else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokeniser["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    q8 = gguf.GGMLQuantizationType.Q8_0
    for name, tensor in _tensors(weights):
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs; the original pairs each head's two halves.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        converted = names.get_name(name, try_suffixes=(".weight",))
        if tensor.ndim == 1:
            writer.add_tensor(converted, tensor)
        else:
            writer.add_tensor(converted, gguf.quantize(tensor, q8), raw_dtype=q8)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensors(path):
    """numpy has no bfloat16, but it is the top half of a float32."""
    import numpy as np

    data = np.memmap(path, np.uint8, "r")
    body_at = 8 + int.from_bytes(data[:8].tobytes(), "little")
    for name, entry in json.loads(data[8:body_at].tobytes()).items():
        if name != "__metadata__":
            assert entry["dtype"] == "BF16"
            start, end = (body_at + offset for offset in entry["data_offsets"])
            halves = np.array(data[start:end]).view(np.uint16)
            yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


if __name__ == "__main__":
    if lack := _fetch():
        sys.exit(lack)
    print(PATH)
