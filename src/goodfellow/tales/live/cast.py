"""Everything that one story needs, put together."""

import zlib
from dataclasses import dataclass, field

from goodfellow.tales.live.director import Director
from goodfellow.tales.live.ears import Ears
from goodfellow.tales.live.energy import HeroicEnergy
from goodfellow.tales.live.events import Announce
from goodfellow.tales.live.eyes import Eyes
from goodfellow.tales.live.mouth import Mouth
from goodfellow.tales.live.narrator import Narrator
from goodfellow.tales.live.patience import Patience
from goodfellow.tales.live.script import Script
from goodfellow.tales.safety.gate import Gate
from goodfellow.voice.ports import Speaker, Transcriber, TurnDetector


@dataclass(frozen=True)
class Cast:
    script: Script
    narrator: Narrator
    gate: Gate
    speaker: Speaker
    transcriber: Transcriber
    turn_detector: TurnDetector
    patience: Patience = field(default_factory=Patience)

    def director(self, energy: HeroicEnergy, announce: Announce, sample_rate_hz: int) -> Director:
        plots = self.script.plots
        return Director(
            # A session that connects again must get the same plot, because its challenges are paid by beat.
            plot=plots[zlib.crc32(energy.session_id.encode()) % len(plots)],
            asides=self.script.asides,
            narrator=self.narrator,
            gate=self.gate,
            mouth=Mouth(self.speaker, self.gate, announce, self.patience),
            ears=Ears(self.turn_detector, self.transcriber, sample_rate_hz, self.patience),
            eyes=Eyes(),
            energy=energy,
            announce=announce,
            patience=self.patience,
        )
