"""Sentences that tell grown-ups which other machines receive their child's voice and words."""

from urllib.parse import urlsplit

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import LOCAL_MODEL, is_loopback
from goodfellow.wiring.language import check_story_models, is_gemini


def operators_notices(settings: Settings) -> tuple[str, ...]:
    """What the settings have Tales send to other machines, whatever a grown-up chooses."""
    try:
        gemini = check_story_models(settings)
    except InputError:
        gemini = None
    return (*sent_elsewhere(settings), *([gemini] if gemini else []))


def sent_elsewhere(settings: Settings) -> list[str]:
    """One for each server that the settings name. Gemini has its own notice."""
    story_models = {settings.model_name, settings.model_name_flash} - {LOCAL_MODEL}
    story_server = settings.openai_base_url if not all(map(is_gemini, story_models)) else None
    story = "Story topics, your child's age and the story's text"
    sent = (
        (settings.hearing_url, "The sound of whatever is said during a story goes to {}, to be written down."),
        (settings.language_url, f"{story}, and your child's words, go to {{}}, to find Puck's words."),
        (settings.voice_url, "Everything that Puck says, with your child's nickname, goes to {}, to be spoken."),
        (settings.orchestrator_url, f"{story}, with your banned topics, go to the story agents at {{}}."),
        (story_server, f"{story} go to {{}}, to write the story."),
    )
    return [sentence.format(host) for url, sentence in sent if (host := _other_host(url))]


def _other_host(url: str | None) -> str | None:
    try:
        host = urlsplit(url or "").hostname
    except ValueError:
        return None
    return None if not host or is_loopback(host) else host
