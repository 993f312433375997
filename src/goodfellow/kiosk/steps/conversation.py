"""What the run says to the person, and what their words do to it."""

from collections.abc import Sequence

from goodfellow.core.errors import InputError
from goodfellow.kiosk import wording
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.lookup.index import index_of
from goodfellow.kiosk.order.model import ABOUT_A_WISH, Answer, Change, Question
from goodfellow.kiosk.order.names import MOST_CHARACTERS, letters_of
from goodfellow.kiosk.order.replies.phrases import plain_yes_or_no
from goodfellow.kiosk.order.replies.picking import pick
from goodfellow.kiosk.order.talk.asides import aside_in, names_food, only_wonders, refuses_to_cancel
from goodfellow.kiosk.order.talk.change_words import could_change, only_points_away, stands_apart
from goodfellow.kiosk.order.talk.cues import has_cue
from goodfellow.kiosk.order.talk.inquiries import inquiry_in
from goodfellow.kiosk.order.understand import opens_with_inquiry
from goodfellow.kiosk.policies.emptying import holds_our_items
from goodfellow.kiosk.policies.inquiries import answer_if_known
from goodfellow.kiosk.report import Reply, ReplyKind
from goodfellow.kiosk.steps.answers import CONSENT_TOPICS, Outcome, PreparedAnswers, apply_reply
from goodfellow.kiosk.steps.run_state import RunState

MOST_TURNS = 100


class Conversation:
    def __init__(self, visit: Visit, state: RunState, prepared: Sequence[str]) -> None:
        self._visit = visit
        self._state = state
        self._prepared = PreparedAnswers(prepared)
        self._last_told: tuple[str, str | None, str] | None = None
        """The run's status and question when something was last told, and what that was."""
        if opens_with_inquiry(visit.said[0]):
            visit.inquire(visit.said[0])

    def ask(self, question: Question) -> None:
        if question.topic == "checkout" and self._visit.consent.must_ask:
            question = question.model_copy(update={"text": f"{self._phrase('ask_again')} {question.text}"})
        self._state.ask(question)
        if question.topic != "order":
            self._go_on_if(self._prepared.offer(self._visit, question))
        elif order := self._prepared.take(lambda reply: names_food(reply, index_of(self._visit.menu))):
            self._change(order, question)

    def finish(self, place: wording.Ending) -> None:
        visit = self._visit
        assert visit.basket.total is not None
        total = wording.money(visit.basket.total, visit.money_pattern)
        summary = self._phrase("summary", lines=wording.read_back(visit.lines(), visit.order), total=total)
        self._state.end("finished", f"{summary} {wording.remark(place, visit.order.language)}")

    def abort(self) -> None:
        if not self._state.is_over:
            self._visit.abort()
            self._state.go_on(self._phrase("cancelling"))

    def hand_over(self) -> None:
        if self._visit.is_aborting:
            self.end_aborted()
        else:
            self._state.ask(wording.hidden_screen_question(self._visit.order.language))

    def end_aborted(self) -> None:
        visit = self._visit
        remark: wording.Remark = "not_emptied" if holds_our_items(visit) else "emptied"
        self._state.end("aborted", wording.remark(remark if visit.basket.touched else "aborted", visit.order.language))

    def hear(self, words: str, question_id: str | None) -> Reply:
        if len(words) > MOST_CHARACTERS:
            raise InputError(f"That has {len(words):,} characters, and the limit is {MOST_CHARACTERS:,}.")
        if not letters_of(words):
            raise InputError("The answer is empty: choose an option, or say one.")
        state = self._state
        if question_id and question_id != state.question_id:
            return self._reply("stale", "stale")
        try:
            reply = self._reply_to(words, state.question)
        except InputError:
            reply = self._reply("unclear", "too_many")
        if reply.kind in ("informed", "changed"):
            self._last_told = (state.status, state.question_id, reply.text)
        return reply

    def _reply_to(self, words: str, question: Question | None) -> Reply:
        visit, state = self._visit, self._state
        # A kiosk's own button may be called "Help" or "Wait here".
        is_a_choice = (
            question is not None and "?" not in words and letters_of(words) in map(letters_of, question.options)
        )
        aside = None if is_a_choice else aside_in(words, visit.menu)
        if aside == "staff":
            return self._reply("staff", "staff")
        if aside == "repeat":
            return self._repeat()
        # 취소할 수 있나요 has the shape of "is there any?".
        is_a_request = is_a_choice or (aside == "cancel" and _asks_if_there_is(words))
        if not is_a_request and (reply := self._inform(words, question)):
            return reply
        if state.is_over or visit.is_aborting:
            return self._reply("unclear", "over")
        if aside == "cancel":
            return self._cancel(words, question)
        if len(visit.turns) >= MOST_TURNS and not (question and question.topic == "checkout"):
            return self._reply("unclear", "too_long")
        if not is_a_choice and (reply := self._leave_as_it_is(words, is_pause=aside == "wait")):
            return reply
        if question and (is_a_choice or self._is_likely_an_answer(words, question)):
            reply = self._answer(words, question) or self._change(words, question)
        else:
            reply = self._change(words, question) or (self._answer(words, question) if question else None)
        if not reply and visit.doubt_survey(question):
            self._go_on_if("answered")
            return self._reply("looking", "looking")
        return reply or self._puzzled(words)

    def _leave_as_it_is(self, words: str, *, is_pause: bool) -> Reply | None:
        """None, unless the words neither answer nor change anything, whatever foods or noes are in them."""
        index = index_of(self._visit.menu)
        if only_wonders(words):
            return self._reply("informed", "cannot_tell")
        if is_pause and not could_change(words, index):
            return self._reply("informed", "take_your_time")
        return self._unchanged() if self._visit.ordered and refuses_to_cancel(words, index) else None

    def _repeat(self) -> Reply:
        state = self._state
        if self._last_told and self._last_told[:2] == (state.status, state.question_id):
            return Reply(
                kind="repeated", text=" ".join([self._last_told[2], *([state.message] * bool(state.question))])
            )
        return Reply(kind="repeated", text=state.message)

    def _inform(self, words: str, question: Question | None) -> Reply | None:
        visit = self._visit
        inquiry = inquiry_in(words, visit.menu)
        # "Is there a large?" answers a question that offers one.
        if not inquiry or (question and inquiry.kind == "menu" and _takes_an_option(words, question)):
            return None
        if answer := answer_if_known(words, visit):
            return Reply(kind="informed", text=answer)
        if self._state.is_over or visit.is_aborting or len(visit.turns) >= MOST_TURNS:
            return None
        self._close(question, words)
        visit.inquire(words)
        self._go_on_if("answered")
        return self._reply("looking", "looking")

    def _cancel(self, words: str, question: Question | None) -> Reply:
        """Asked about one thing of several, "never mind" gives up that thing."""
        is_of_one = question and question.topic in ABOUT_A_WISH and len(self._visit.ordered) > 1
        if question and is_of_one and (reply := self._answer(words, question)):
            return reply
        self._go_on_if("abort")
        return self._reply("cancelled", "cancelling")

    def _is_likely_an_answer(self, words: str, question: Question) -> bool:
        index = index_of(self._visit.menu)
        if question.topic in CONSENT_TOPICS:
            return wording.is_reply(words, "yes") or wording.is_reply(words, "clear")
        if question.topic in ("dine", "order"):
            return question.topic == "dine" and not names_food(words, index)
        return (bool(pick(words, question.options)) and question.topic == "button") or not stands_apart(words, index)

    def _answer(self, words: str, question: Question) -> Reply | None:
        if question.topic == "order":
            if plain_yes_or_no(words) is not False and not has_cue(words, "nothing_more"):
                return self._reply("unclear", "what_next") if plain_yes_or_no(words) else None
            self._close(question, words)
            outcome: Outcome = "answered" if self._visit.ordered else "abort"
        else:
            outcome = apply_reply(self._visit, question, words)
        self._go_on_if(outcome)
        if outcome == "unanswered":
            return None
        return Reply(kind="answered") if outcome == "answered" else self._reply("cancelled", "cancelling")

    def _change(self, words: str, question: Question | None) -> Reply | None:
        visit = self._visit
        change = Change(words=words, about=question.about if question and question.topic in ABOUT_A_WISH else "")
        is_first = question is not None and not visit.ordered and plain_yes_or_no(words) is None
        if not (could_change(words, index_of(visit.menu)) or (is_first and not has_cue(words, "nothing_more"))):
            return None
        # Asked about someone else's row, "get rid of that one" does not point at the person's own.
        if question and question.topic == "leftover_cart" and only_points_away(words, index_of(visit.menu)):
            return None
        if not visit.would_differ(change):
            return None
        visit.change(change)
        self._close(question, words)
        self._go_on_if("answered")
        if not visit.ordered:
            return self._reply("changed", "now_nothing")
        return self._reply("changed", "changed", lines=wording.read_back(visit.plan(), visit.order))

    def _puzzled(self, words: str) -> Reply:
        visit = self._visit
        if visit.ordered and could_change(words, index_of(visit.menu)):
            return self._unchanged()
        if not self._state.question and plain_yes_or_no(words) is not None:
            return Reply(kind="unclear", text=self._state.message)
        return self._reply("unclear", "unclear")

    def _unchanged(self) -> Reply:
        return self._reply("unclear", "unchanged", lines=wording.read_back(self._visit.plan(), self._visit.order))

    def _close(self, question: Question | None, words: str) -> None:
        """What was asked about the menu has been told."""
        if question and question.topic == "order":
            self._visit.answer(Answer(question=question, reply=words))
            self._visit.inquire(None)

    def _go_on_if(self, outcome: Outcome) -> None:
        if outcome != "unanswered" and self._state.question:
            self._visit.progress.may_have_ordered = False  # A kiosk that is kept waiting empties its cart by itself.
        if outcome == "answered":
            self._state.go_on(wording.remark("running", self._visit.order.language))
        elif outcome == "abort":
            self.abort()

    def _reply(self, kind: ReplyKind, name: str, **values: str) -> Reply:
        return Reply(kind=kind, text=self._phrase(name, **values))

    def _phrase(self, name: str, **values: str) -> str:
        return wording.phrase(name, self._visit.order.language, **values)


def _takes_an_option(words: str, question: Question) -> bool:
    return _asks_if_there_is(words) and pick(words, question.options) is not None


def _asks_if_there_is(words: str) -> bool:
    return has_cue(words, "is_there") and not has_cue(words, "menu")
