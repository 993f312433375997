"""What the run says to the person, and what their words do to it."""

from collections.abc import Sequence

from goodfellow.kiosk import wording
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.policies.emptying import holds_our_items
from goodfellow.kiosk.report import Reply
from goodfellow.kiosk.steps.answers import Outcome, PreparedAnswers, apply_reply
from goodfellow.kiosk.steps.standing import Standing


class Conversation:
    def __init__(self, visit: Visit, standing: Standing, prepared: Sequence[str]) -> None:
        self._visit = visit
        self._standing = standing
        self._prepared = PreparedAnswers(prepared)

    def ask(self, question: Question) -> None:
        self._standing.ask(question)
        self._go_on_if(self._prepared.offer(self._visit, question))

    def finish(self, place: wording.Ending) -> None:
        visit, language = self._visit, self._visit.order.language
        assert visit.basket.total is not None
        total = wording.money(visit.basket.total, visit.money_pattern)
        summary = wording.phrase("summary", language, lines=wording.read_back(visit.lines(), visit.order), total=total)
        self._standing.end("finished", f"{summary} {wording.remark(place, language)}")

    def abort(self) -> None:
        if not self._standing.is_over:
            self._visit.abort()
            self._standing.go_on(wording.phrase("cancelling", self._visit.order.language))

    def end_aborted(self) -> None:
        visit = self._visit
        remark: wording.Remark = "not_emptied" if holds_our_items(visit) else "emptied"
        self._standing.end(
            "aborted", wording.remark(remark if visit.basket.touched else "aborted", visit.order.language)
        )

    def hear(self, words: str, question_id: str | None) -> Reply:
        question = self._standing.question
        if question_id and question_id != self._standing.question_id:
            return Reply(kind="stale", text=wording.phrase("stale", self._visit.order.language))
        outcome = apply_reply(self._visit, question, words) if question else "unanswered"
        self._go_on_if(outcome)
        return Reply(kind="answered" if outcome == "answered" else "cancelled" if outcome == "abort" else "unclear")

    def _go_on_if(self, outcome: Outcome) -> None:
        if outcome != "unanswered":
            self._visit.progress.may_have_ordered = False
        if outcome == "answered":
            self._standing.go_on(wording.remark("running", self._visit.order.language))
        elif outcome == "abort":
            self.abort()
