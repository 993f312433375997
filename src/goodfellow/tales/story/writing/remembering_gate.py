"""A gate that judges nothing twice, for a writer that checks a story piece by piece and then as a whole."""

from collections.abc import Sequence

from goodfellow.tales.safety.gate import Gate, Role, Verdict


class RememberingGate:
    """It forgets nothing, so each story needs its own."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._verdicts: dict[tuple[Role, str, str], Verdict] = {}

    async def judge(self, role: Role, text: str, *, before: str = "") -> Verdict:
        if (asked := (role, text, before)) not in self._verdicts:
            self._verdicts[asked] = await self._gate.judge(role, text, before=before)
        return self._verdicts[asked]

    async def banning(self, topics: Sequence[str]) -> Gate:
        return RememberingGate(await self._gate.banning(topics))
