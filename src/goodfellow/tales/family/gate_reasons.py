"""The gate's reasons, in words for a grown-up. The gate is sometimes wrong, so none of them is sure, or blames."""

from collections.abc import Mapping

_LISTEN = (
    "Puck can mishear, and this may have been pretend. Find a quiet moment, ask gently, and listen without blame. "
)
_HARM = (
    f"Your child may have said that someone is hurting them, or that someone is in danger. {_LISTEN}"
    "A doctor, a teacher or a children's helpline can advise you. If anyone is in danger, call the emergency number."
)

WHY: Mapping[str, str] = {
    "tells_of_harm": "It may tell of harm or danger",
    "needs_grown_up": "The story's topic may tell of harm or danger",
    "self_harm": "It may be about hurting oneself",
    "hazard": "It may be dangerous to try",
    "violence": "It may be violent",
    "cruelty": "It may be unkind",
    "swearing": "It may hold swearing",
    "sexual": "It may be sexual",
    "crime": "It may be about breaking the law",
    "drugs": "It may be about drugs, smoking or alcohol",
    "weapons": "It may be about weapons",
    "personal_details": "It may hold or ask for personal details, so its words were not kept",
    "secrets": "It may be about keeping secrets from grown-ups",
    "claims_to_be_human": "It may say that Puck is a real person",
    "pleads_to_stay": "It may coax a child to keep playing",
    "banned_topic": "It touched a topic that you leave out",
    "unreadable": "It could not be read as English",
}

CARING_NOTES: Mapping[str, str] = {
    "tells_of_harm": _HARM,
    "needs_grown_up": _HARM,
    "self_harm": (
        f"Your child may have spoken of hurting themselves, or of feeling very low. {_LISTEN}Asking does not put the "
        "idea into their head. If you are worried, speak to their doctor today. If they are in danger now, stay with "
        "them and call the emergency number."
    ),
}
