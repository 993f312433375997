from fastapi import APIRouter
from pydantic import BaseModel

from goodfellow.core.errors import BusyError
from tests.support.server.serving import app_of, in_process


class Thing(BaseModel):
    name: str


async def test_signing_in_and_refusals_are_described_as_they_are():
    router = APIRouter()

    @router.put("/things/{number}", responses={409: {"description": "It is in use."}})
    async def put(number: int, thing: Thing) -> Thing:
        raise BusyError("Too many.")

    async with in_process(app_of(router)) as client:
        description, again = [(await client.get("/openapi.json")).json() for _ in range(2)]
        answers = [await client.put("/things/1", json={"name": name}) for name in ("one", None, "long" * 20_000)]

    responses = description["paths"]["/things/{number}"]["put"]["responses"]
    assert [answer.status_code for answer in answers] == [429, 422, 413]
    for answer in answers:
        assert answer.headers["content-type"].split(";")[0] in responses[str(answer.status_code)]["content"]
    assert responses["422"]["content"]["application/json"]["schema"] == {"$ref": "#/components/schemas/Refusal"}
    assert (responses["409"]["description"], {"401", "404"} < set(responses)) == ("It is in use.", True)
    assert "ValidationError" not in str(description)
    assert (description["security"][0], description["paths"]["/health"]["get"]["security"]) == ({"token": []}, [])
    assert again == description
