"""Someone's program, with the example package installed. It prints what happened, as JSON."""

import json
import os
import sys
from pathlib import Path

from goodfellow import api

HEAVY = {"fastapi", "google", "goodfellow_example", "langgraph", "numpy", "sqlalchemy"}


def visit(text, *replies, **options):
    asked, left = [], list(replies)

    def answer(question):
        asked.append(question.text)
        return left.pop(0) if left else None

    report = api.order(text, device="cafeteria:account.json", runner="plain", on_question=answer, **options)
    account = json.loads(Path("account.json").read_bytes())
    return {"status": report.status, "language": report.language, "message": report.message, "asked": asked, **account}


if __name__ == "__main__":
    environment = dict(os.environ)
    seen = {"loaded_by_import": sorted(HEAVY & sys.modules.keys())}
    seen["spanish"] = visit(
        "Hola, quiero dos cafes con leche y una tarta, por favor", "para llevar", "la de chocolate", "Sí"
    )
    seen["changed"] = visit("un zumo de naranja para comer aquí", "mejor tres", "cancela el pedido")
    seen["english"] = visit("a cheesecake and two orange juices to go", checkout="press")
    seen["loaded_unused"] = sorted({"goodfellow_example.ollama", "langgraph"} & sys.modules.keys())
    changed = {name for name, _ in os.environ.items() ^ environment.items()}
    seen["environment_changed"] = sorted(changed - {"LD_LIBRARY_PATH", "PATH"})  # OpenCV adds its own folder.
    os.environ["GOODFELLOW_VISION_MODELS"] = "ollama:seer:7b"
    seen["model"] = visit("un café con leche para llevar", policy="vlm", checkout="press")
    print(json.dumps(seen))
