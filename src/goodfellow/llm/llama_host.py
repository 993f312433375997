"""The process that holds llama.cpp's server.

It reads one line of JSON, and answers with two: the GPU that it is about to use, if any, and then the server's address.
It lives until its standard input closes, which also happens when its parent is killed.
"""

import json
import os
import signal
import sys

CONTEXT_TOKENS = 4096
# A cancelled request is noticed only between batches.
_BATCH_TOKENS = 32
_PROMPT_CACHE_MIB = 256


def runtime_problem() -> str | None:
    """Why llama.cpp cannot run on this machine, and what to do."""
    try:
        import xllamacpp  # noqa: F401
    except ImportError as error:
        # Its Linux wheel leaves OpenMP to the system.
        cure = "install the system package libgomp1 or libgomp" if "libgomp" in str(error) else "reinstall Goodfellow"
        return f"llama.cpp cannot be loaded ({error}): {cure}."
    return None


def gpu_name() -> str | None:
    """The first GPU that the installed build of llama.cpp can use."""
    import xllamacpp

    kinds = xllamacpp.ggml_backend_dev_type
    gpus = (kinds.GGML_BACKEND_DEVICE_TYPE_GPU, kinds.GGML_BACKEND_DEVICE_TYPE_IGPU)
    return next((device["description"] for device in xllamacpp.get_device_info() if device["type"] in gpus), None)


def _answer(pipe: int, **fields: str) -> None:
    os.write(pipe, f"{json.dumps(fields)}\n".encode())


def _main() -> None:
    # Ctrl-C reaches the whole process group, but it is the parent that decides when this ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    order = json.loads(sys.stdin.readline())
    to_parent = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if problem := runtime_problem():
        _answer(to_parent, problem=problem)
        return

    import xllamacpp

    _answer(to_parent, gpu=(order["use_gpu"] and gpu_name()) or "")
    params = xllamacpp.CommonParams()
    # By default, llama.cpp puts as many layers on a GPU as fit there. With none, it would still send it long prompts.
    if not order["use_gpu"]:
        params.n_gpu_layers = 0
        params.no_op_offload = params.no_kv_offload = True
    params.model.path = order["model"]
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [order["key"]]
    # No page has this origin, so no page may read a reply.
    params.cors_origins = "https://goodfellow.invalid"
    params.cors_origins_explicit = True
    params.cors_credentials = False
    params.ui = False
    params.offline = True
    # The weights are rearranged for the processor as they load, so a mapped file would be in memory twice.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    params.n_ctx = CONTEXT_TOKENS
    # At 16 bits, what the model holds of its context would be nearly as large as its weights.
    params.cache_type_k = params.cache_type_v = xllamacpp.ggml_type.GGML_TYPE_Q8_0
    params.n_batch = params.n_ubatch = _BATCH_TOKENS
    params.cache_ram_mib = _PROMPT_CACHE_MIB
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = order["threads"]
    params.cpuparams.poll = params.cpuparams_batch.poll = 0
    params.prefill_assistant = True
    params.enable_reasoning = 0
    server = xllamacpp.Server(params)

    _answer(to_parent, address=server.listening_address)
    sys.stdin.read()
    # The server holds nothing worth saving, and its destructor would wait for open requests.
    os._exit(0)


if __name__ == "__main__":
    _main()
