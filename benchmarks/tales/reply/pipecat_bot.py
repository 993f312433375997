"""A Pipecat voice bot on our weights. It runs in Pipecat's own environment, so it imports nothing of ours.

Turn-taking and speaking are as Pipecat recommends, which is its defaults: Silero, 0.2 s of silence, Smart Turn v3, a
streamed reply, and a sentence at a time to the voice. Its wheel carries both turn-taking models. It would download a
Whisper model or a voice only if it were given a name in place of files.
"""

import asyncio
import json
import sys
from pathlib import Path

import onnxruntime
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameProcessor
from pipecat.serializers.base_serializer import FrameSerializer
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.websocket.server import SingleClientWebsocketServerParams, SingleClientWebsocketServerTransport
from pipecat.workers.runner import WorkerRunner


class Wire(FrameSerializer):
    """Sound travels as bare 16-bit samples, and all else as JSON."""

    def __init__(self, rate_hz: int) -> None:
        super().__init__()
        self._rate_hz = rate_hz

    async def serialize(self, frame):
        if isinstance(frame, frames.OutputAudioRawFrame):
            return frame.audio
        return json.dumps(frame.message) if isinstance(frame, frames.OutputTransportMessageUrgentFrame) else None

    async def deserialize(self, data):
        if isinstance(data, bytes):
            return frames.InputAudioRawFrame(data, self._rate_hz, num_channels=1)
        if messages := json.loads(data).get("messages"):
            return frames.LLMMessagesUpdateFrame(messages, run_llm=False)
        return frames.InterruptionFrame()


class Overhearing(FrameProcessor):
    def __init__(self, tell) -> None:
        super().__init__(enable_direct_mode=True)
        self._tell = tell

    async def process_frame(self, frame, direction) -> None:
        await super().process_frame(frame, direction)
        await self.push_frame(frame, direction)
        if isinstance(frame, frames.TranscriptionFrame):
            await self._tell(heard=frame.text)


def voice_of(model: Path, threads: int) -> PiperTTSService:
    voice = PiperTTSService(download_dir=model.parent, settings=PiperTTSService.Settings(voice=model.stem))
    # It has no setting for these. Left alone, it takes a thread for each of the host's cores, and they spin.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    voice._voice.session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return voice


async def serve(order: dict) -> None:
    sound = SingleClientWebsocketServerParams(
        audio_in_enabled=True, audio_out_enabled=True, serializer=Wire(order["rate_hz"])
    )
    transport = SingleClientWebsocketServerTransport(sound, "127.0.0.1", order["port"])

    async def tell(**message: str) -> None:
        await transport.output().send_message(frames.OutputTransportMessageUrgentFrame(message))

    async def voicing(_service, _context_id, text: str) -> None:
        await tell(voicing=text)

    async def ready(_transport) -> None:
        print(json.dumps({"address": f"ws://127.0.0.1:{order['port']}"}), flush=True)

    whisper = WhisperSTTService.Settings(model=str(Path(order["hearing"]).parent))
    hearing = WhisperSTTService(device="cpu", compute_type="int8", settings=whisper)
    sampling = OpenAILLMService.Settings(temperature=order["temperature"], max_tokens=order["max_tokens"])
    language = OpenAILLMService(api_key=order["key"], base_url=f"{order['llama_url']}/v1", settings=sampling)
    voice = voice_of(Path(order["speaking"]), order["threads"])
    # By default it closes a turn after 5 s with no words, and then waits anew for those of a slower Whisper.
    turns = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer(), user_turn_stop_timeout=order["patience_s"])
    child, teller = LLMContextAggregatorPair(LLMContext(), user_params=turns)
    voice.add_event_handler("on_tts_request", voicing)
    transport.add_event_handler("on_websocket_ready", ready)

    stages = [transport.input(), hearing, Overhearing(tell), child, language, voice, transport.output(), teller]
    params = PipelineParams(audio_in_sample_rate=order["rate_hz"])
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(PipelineWorker(Pipeline(stages), params=params, enable_rtvi=False, idle_timeout_secs=None))
    await runner.run()


if __name__ == "__main__":
    logger.remove()
    logger.add(sys.stderr, level="WARNING")
    asyncio.run(serve(json.loads(sys.stdin.readline())))
