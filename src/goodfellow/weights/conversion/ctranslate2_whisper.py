"""A Whisper checkpoint in, an 8-bit CTranslate2 model out. CTranslate2's own converter would need PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

from goodfellow.weights.conversion.ctranslate2_layers import Tensors, fill_linear, fill_norm


def convert(sources: Path, target: Path) -> None:
    config = json.loads((sources / "config.json").read_bytes())
    generation = json.loads((sources / "generation_config.json").read_bytes())
    weights = load_file(sources / "model.safetensors")

    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill_encoder(spec.encoder, weights)
    _fill_decoder(spec.decoder, weights)
    spec.register_vocabulary(_vocabulary(sources))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(sources / "tokenizer.json", target / "tokenizer.json")


def _vocabulary(sources: Path) -> list[str]:
    tokenizer = json.loads((sources / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    return sorted(ids, key=ids.__getitem__)


def _fill_encoder(encoder: Any, weights: Tensors) -> None:
    fill_linear(encoder.conv1, weights, "model.encoder.conv1")
    fill_linear(encoder.conv2, weights, "model.encoder.conv2")
    _fill_stack(encoder, weights, "model.encoder")


def _fill_decoder(decoder: Any, weights: Tensors) -> None:
    decoder.embeddings.weight = decoder.projection.weight = weights["model.decoder.embed_tokens.weight"]
    _fill_stack(decoder, weights, "model.decoder")
    for index, layer in enumerate(decoder.layer):
        name = f"model.decoder.layers.{index}.encoder_attn"
        fill_norm(layer.attention.layer_norm, weights, f"{name}_layer_norm")
        fill_linear(layer.attention.linear[0], weights, f"{name}.q_proj")
        fill_linear(layer.attention.linear[1], weights, f"{name}.k_proj", f"{name}.v_proj")
        fill_linear(layer.attention.linear[2], weights, f"{name}.out_proj")


def _fill_stack(stack: Any, weights: Tensors, prefix: str) -> None:
    """The parts that encoder and decoder have in common."""
    stack.position_encodings.encodings = weights[f"{prefix}.embed_positions.weight"]
    fill_norm(stack.layer_norm, weights, f"{prefix}.layer_norm")
    for index, layer in enumerate(stack.layer):
        name = f"{prefix}.layers.{index}"
        fill_norm(layer.self_attention.layer_norm, weights, f"{name}.self_attn_layer_norm")
        fill_linear(layer.self_attention.linear[0], weights, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        fill_linear(layer.self_attention.linear[1], weights, f"{name}.self_attn.out_proj")
        fill_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
        fill_linear(layer.ffn.linear_0, weights, f"{name}.fc1")
        fill_linear(layer.ffn.linear_1, weights, f"{name}.fc2")
