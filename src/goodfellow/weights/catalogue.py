"""The models that Goodfellow knows by name."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

MB = 1_000_000

Conversion = Literal["gguf_llama", "ctranslate2_whisper", "ctranslate2_encoder"]
"""The module in conversion/ that does it."""


class Job(Enum):
    LANGUAGE = "Thinking of what to say"
    HEARING = "Hearing speech"
    SPEAKING = "Speaking aloud"
    EMBEDDING = "Understanding words"


@dataclass(frozen=True)
class Entry:
    name: str
    job: Job
    address: str
    """The folder on the hub that holds the sources."""
    sources: tuple[str, ...]
    conversion: Conversion | None
    files: tuple[str, ...]
    """What a usable copy consists of, the weights first."""
    download_bytes: int
    converted_bytes: int = 0

    @property
    def source_names(self) -> tuple[str, ...]:
        """The sources as they are saved: side by side, whichever of the hub's folders they came from."""
        return tuple(source.rpartition("/")[2] for source in self.sources)


def _smollm2(size: str, download_mb: int, converted_mb: int) -> Entry:
    return Entry(
        name=f"smollm2-{size.lower()}",
        job=Job.LANGUAGE,
        address=f"HuggingFaceTB/SmolLM2-{size}-Instruct/resolve/main",
        sources=("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"),
        conversion="gguf_llama",
        files=("model.gguf",),
        download_bytes=download_mb * MB,
        converted_bytes=converted_mb * MB,
    )


def _whisper(size: str, download_mb: int, converted_mb: int) -> Entry:
    return Entry(
        name=f"whisper-{size}",
        job=Job.HEARING,
        address=f"openai/whisper-{size}/resolve/main",
        sources=("config.json", "generation_config.json", "tokenizer.json", "model.safetensors"),
        conversion="ctranslate2_whisper",
        files=("model.bin", "config.json", "vocabulary.json", "tokenizer.json"),
        download_bytes=download_mb * MB,
        converted_bytes=converted_mb * MB,
    )


def _piper(speaker: str, quality: str, download_mb: int) -> Entry:
    files = (f"en_US-{speaker}-{quality}.onnx", f"en_US-{speaker}-{quality}.onnx.json")
    return Entry(
        name=f"{speaker}-{quality}",
        job=Job.SPEAKING,
        address=f"rhasspy/piper-voices/resolve/main/en/en_US/{speaker}/{quality}",
        sources=files,
        conversion=None,
        files=files,
        download_bytes=download_mb * MB,
    )


EMBEDDER = Entry(
    name="minilm-l6",
    job=Job.EMBEDDING,
    address="Xenova/all-MiniLM-L6-v2/resolve/main",
    sources=("tokenizer.json", "onnx/model.onnx"),
    conversion=None,
    files=("model.onnx", "tokenizer.json"),
    download_bytes=91 * MB,
)

GATE_ENCODER = Entry(
    name="e5-base",
    job=Job.EMBEDDING,
    address="intfloat/e5-base-v2/resolve/main",
    sources=("config.json", "tokenizer.json", "model.safetensors"),
    conversion="ctranslate2_encoder",
    files=("model.bin", "config.json", "vocabulary.json", "tokenizer.json"),
    download_bytes=439 * MB,
    converted_bytes=84 * MB,
)

CATALOGUE = {
    entry.name: entry
    for entry in (
        _smollm2("1.7B", download_mb=3425, converted_mb=1016),
        _smollm2("135M", download_mb=272, converted_mb=92),
        _whisper("small", download_mb=970, converted_mb=254),
        _whisper("base", download_mb=293, converted_mb=83),
        _whisper("tiny", download_mb=154, converted_mb=46),
        _piper("ljspeech", "medium", download_mb=64),
        EMBEDDER,
        GATE_ENCODER,
    )
}
