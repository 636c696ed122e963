"""Writes a model that costs as much to run as Swallow 8B in Q4_K_M and knows nothing, for timing without the weights.

    python -m nllm_ros.bench.shape VOCABULARY.gguf OUTPUT.gguf

VOCABULARY is any GGUF file with Llama 3's tokeniser, since the length of a sentence in tokens is part of its cost.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import gguf
import numpy as np
from numpy.typing import NDArray

_TYPES = gguf.GGMLQuantizationType
_TEMPLATE = (
    "{{ bos_token }}{% for m in messages %}<|start_header_id|>{{ m.role }}<|end_header_id|>\n\n"
    "{{ m.content }}<|eot_id|>{% endfor %}<|start_header_id|>assistant<|end_header_id|>\n\n"
)
# Where a block keeps its half-precision factors. Random bits there would be infinite or denormal, and so slow.
_FACTORS = {_TYPES.Q4_K: (slice(0, 4), [1e-4, 7.5e-4]), _TYPES.Q6_K: (slice(208, 210), [1e-4])}


@dataclass(frozen=True, slots=True)
class Shape:
    layers: int = 32
    width: int = 4096
    hidden: int = 14336
    heads: int = 32
    key_heads: int = 8


def write(vocabulary: Path, output: Path, shape: Shape) -> None:
    fields = gguf.GGUFReader(vocabulary).fields
    writer = gguf.GGUFWriter(output, "llama")
    writer.add_name("random weights")
    writer.add_block_count(shape.layers)
    writer.add_context_length(8192)
    writer.add_embedding_length(shape.width)
    writer.add_feed_forward_length(shape.hidden)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.key_heads)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_rope_freq_base(500_000)
    for key, field in fields.items():
        if key.startswith("tokenizer."):
            writer.add_key_value(key, field.contents(), field.types[0], field.types[-1])
    if "tokenizer.chat_template" not in fields:
        writer.add_chat_template(_TEMPLATE)
    tensors = list(_tensors(shape, len(fields["tokenizer.ggml.tokens"].data)))
    for name, dimensions, kind in tensors:
        size = int(np.prod(gguf.quant_shape_to_byte_shape(dimensions, kind)))
        writer.add_tensor_info(f"{name}.weight", dimensions, np.dtype(np.float32), size, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    random = np.random.default_rng(0)
    for _, dimensions, kind in tensors:
        writer.write_tensor_data(_weights(int(np.prod(dimensions)), kind, random))
    writer.close()


def _tensors(shape: Shape, tokens: int) -> Iterator[tuple[str, tuple[int, ...], gguf.GGMLQuantizationType]]:
    width, hidden, keys, eighth = (
        shape.width,
        shape.hidden,
        shape.width * shape.key_heads // shape.heads,
        shape.layers // 8,
    )
    yield "token_embd", (tokens, width), _TYPES.Q4_K
    yield "output_norm", (width,), _TYPES.F32
    yield "output", (tokens, width), _TYPES.Q6_K
    for layer in range(shape.layers):
        # Q4_K_M spends more bits on the first and last eighths of the layers, and on every third between.
        finer = _TYPES.Q6_K if not eighth <= layer < 7 * eighth or (layer - eighth) % 3 == 2 else _TYPES.Q4_K
        yield f"blk.{layer}.attn_norm", (width,), _TYPES.F32
        yield f"blk.{layer}.attn_q", (width, width), _TYPES.Q4_K
        yield f"blk.{layer}.attn_k", (keys, width), _TYPES.Q4_K
        yield f"blk.{layer}.attn_v", (keys, width), finer
        yield f"blk.{layer}.attn_output", (width, width), _TYPES.Q4_K
        yield f"blk.{layer}.ffn_norm", (width,), _TYPES.F32
        yield f"blk.{layer}.ffn_gate", (hidden, width), _TYPES.Q4_K
        yield f"blk.{layer}.ffn_up", (hidden, width), _TYPES.Q4_K
        yield f"blk.{layer}.ffn_down", (width, hidden), finer


def _weights(count: int, kind: gguf.GGMLQuantizationType, random: np.random.Generator) -> NDArray[np.generic]:
    if kind == _TYPES.F32:
        return np.ones(count, np.float32)
    per_block, block_bytes = gguf.GGML_QUANT_SIZES[kind]
    blocks = random.integers(0, 256, (count // per_block, block_bytes), np.uint8)
    where, factors = _FACTORS[kind]
    blocks[:, where] = np.array(factors, np.float16).view(np.uint8)
    return blocks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("vocabulary", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    if arguments.output.exists():
        parser.error(f"{arguments.output} exists")
    try:
        write(arguments.vocabulary, arguments.output, Shape())
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot make a model from {arguments.vocabulary}: {error}")


if __name__ == "__main__":
    main()
