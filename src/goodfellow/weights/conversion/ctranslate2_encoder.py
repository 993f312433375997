"""A BERT checkpoint in, an 8-bit CTranslate2 encoder of its lower layers out."""

import json
import shutil
from pathlib import Path

from ctranslate2.specs import TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import Activation
from safetensors.numpy import load_file

from goodfellow.weights.conversion.ctranslate2_layers import fill_linear, fill_norm

# The layers above these fit the model to search. They add half to its time, and nothing to a classifier's accuracy.
KEPT_LAYERS = 8


def convert(sources: Path, target: Path) -> None:
    config = json.loads((sources / "config.json").read_bytes())
    weights = load_file(sources / "model.safetensors")

    encoder = TransformerEncoderSpec(
        KEPT_LAYERS, config["num_attention_heads"], pre_norm=False, activation=Activation.GELU, layernorm_embedding=True
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every token is of the first type, so that type's vector can be added once and for all.
    first_type = weights["embeddings.token_type_embeddings.weight"][0]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"] + first_type
    fill_norm(encoder.layernorm_embedding, weights, "embeddings.LayerNorm")
    for index, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{index}", layer.self_attention
        projections = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        fill_linear(attention.linear[0], weights, *projections)
        fill_linear(attention.linear[1], weights, f"{name}.attention.output.dense")
        fill_norm(attention.layer_norm, weights, f"{name}.attention.output.LayerNorm")
        fill_linear(layer.ffn.linear_0, weights, f"{name}.intermediate.dense")
        fill_linear(layer.ffn.linear_1, weights, f"{name}.output.dense")
        fill_norm(layer.ffn.layer_norm, weights, f"{name}.output.LayerNorm")

    spec = TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.config.unk_token = "[UNK]"
    ids = json.loads((sources / "tokenizer.json").read_bytes())["model"]["vocab"]
    spec.register_vocabulary(sorted(ids, key=ids.__getitem__))
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(sources / "tokenizer.json", target / "tokenizer.json")
