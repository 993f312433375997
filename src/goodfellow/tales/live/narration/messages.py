"""The narrator's two conversations with the language model: one tells the story, and one replies to the child.

Reading is a local model's main cost, and llama.cpp remembers what it has read of each conversation. So each prompt
extends the last of its kind, and the child's words come at its end.
"""

from collections.abc import Sequence
from string import Template

from goodfellow.llm.port import Message
from goodfellow.tales.data_files import Table, read_toml
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.narration.port import Passage, Prompt


def messages_for(so_far: Sequence[Passage], prompt: Prompt, rules: HouseRules) -> list[Message]:
    wording = read_toml(__package__, "prompts.toml")
    if prompt.direction:
        return _telling(wording["telling"], so_far, prompt, rules)
    return _replying(wording["replying"], so_far, prompt, rules)


def _telling(wording: Table, so_far: Sequence[Passage], prompt: Prompt, rules: HouseRules) -> list[Message]:
    def asking(prompt: Prompt) -> Message:
        idea = None if prompt.opening_holds_answer else prompt.child_said
        return _from_user(wording, story=prompt.story, direction=prompt.direction, idea=idea)

    manner = wording["bedtime_manner" if rules.bedtime else "manner"]
    messages = [Message("system", Template(wording["system"]).substitute(age=rules.age, manner=manner))]
    for passage in so_far:
        if passage.prompt.direction:
            messages += [asking(passage.prompt), Message("assistant", passage.told)]
    return [*messages, asking(prompt), *([Message("assistant", prompt.opening)] if prompt.opening else [])]


def _replying(wording: Table, so_far: Sequence[Passage], prompt: Prompt, rules: HouseRules) -> list[Message]:
    def asking(story: Sequence[str], remark: str | None) -> Message:
        # Before the child has spoken, a space stands for their words, so that all which leads up to them is read.
        return _from_user(wording, story=" ".join(filter(None, story)), remark=remark or " ")

    example = wording["example"]
    messages = [
        Message("system", Template(wording["system"]).substitute(age=rules.age)),
        asking([example["story"]], example["remark"]),
        Message("assistant", example["reply"]),
    ]
    story: list[str] = []
    for passage in so_far:
        story.append(passage.prompt.story)
        if passage.prompt.direction:
            story.append(passage.told)
        else:
            messages += [asking(story, passage.prompt.child_said), Message("assistant", passage.told)]
            story = []
    return [*messages, asking([*story, prompt.story], prompt.child_said)]


def _from_user(wording: Table, **parts: str | None) -> Message:
    lines = (Template(wording[name]).substitute({name: text}) for name, text in parts.items() if text)
    return Message("user", "\n".join(lines).rstrip())
