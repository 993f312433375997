"""A SmolLM2 checkpoint in, a 4-bit GGUF file for llama.cpp out."""

import json
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  # Teaches NumPy the bfloat16 that the checkpoint is stored in.
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

_ARCHITECTURE = gguf.MODEL_ARCH.LLAMA


def convert(sources: Path, target: Path) -> None:
    config = json.loads((sources / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target / "model.gguf", gguf.MODEL_ARCH_NAMES[_ARCHITECTURE])
    _add_shape(writer, config)
    _add_vocabulary(writer, sources, config)
    _add_weights(writer, sources, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_vocabulary(writer: gguf.GGUFWriter, sources: Path, config: dict[str, Any]) -> None:
    tokenizer = json.loads((sources / "tokenizer.json").read_bytes())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads((sources / "tokenizer_config.json").read_bytes())["chat_template"])


def _add_weights(writer: gguf.GGUFWriter, sources: Path, config: dict[str, Any]) -> None:
    names = gguf.get_tensor_name_map(_ARCHITECTURE, config["num_hidden_layers"])
    with safe_open(sources / "model.safetensors", framework="numpy") as checkpoint:
        for source_name in checkpoint.keys():  # noqa: SIM118  # It is not a mapping.
            name = names.get_name(source_name, try_suffixes=(".weight",))
            if name is None:
                raise ValueError(f"{source_name} is not part of a Llama model")
            weights = checkpoint.get_tensor(source_name).astype(np.float32)
            if name.endswith("attn_q.weight"):
                weights = _pair_rotary_halves(weights, config["num_attention_heads"])
            elif name.endswith("attn_k.weight"):
                weights = _pair_rotary_halves(weights, config["num_key_value_heads"])
            precision = _precision(name, weights)
            writer.add_tensor(name, gguf.quantize(weights, precision), raw_dtype=precision)


def _pair_rotary_halves(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _precision(name: str, weights: NDArray[np.float32]) -> gguf.GGMLQuantizationType:
    if weights.ndim == 1:
        return gguf.GGMLQuantizationType.F32
    # The embeddings double as the output layer, which loses most from rounding.
    return gguf.GGMLQuantizationType.Q8_0 if name == "token_embd.weight" else gguf.GGMLQuantizationType.Q4_0
