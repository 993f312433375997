"""Who can play, as far as the children's own pages need to know."""

from pydantic import BaseModel

from goodfellow.tales.family.family import Family


class Player(BaseModel):
    id: str
    nickname: str
    seated: bool
    out_of_time: bool
    may_finish: bool
    """For a little while after time is up, a story that was begun may still be ended."""


class Players(BaseModel):
    consented: bool
    players: list[Player]


async def players_of(family: Family) -> Players:
    players = [
        Player(
            id=user_id,
            nickname=one.profile.nickname,
            seated=one.profile.ways == "seated",
            out_of_time=one.left_s <= 0,
            may_finish=one.may_finish,
        )
        for user_id, one in (await family.standings()).items()
    ]
    return Players(consented=bool(await family.consented_at()), players=players)
