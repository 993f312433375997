"""Turning a route's errors into responses, each `{"detail": one sentence}`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from goodfellow.core.errors import BusyError, GoodfellowError, InputError


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(GoodfellowError)
    async def known_failure(_request: Request, error: GoodfellowError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, status_code=422 if isinstance(error, InputError) else 503)

    @app.exception_handler(BusyError)
    async def too_busy(_request: Request, error: BusyError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, status_code=429, headers={"Retry-After": "1"})

    @app.exception_handler(400)
    async def unreadable(_request: Request, error: HTTPException) -> JSONResponse:
        # A Korean Windows terminal sends CP949.
        if isinstance(error.__cause__, UnicodeDecodeError | RecursionError):
            return JSONResponse({"detail": "The body must be a JSON object, in UTF-8."}, status_code=422)
        return JSONResponse({"detail": error.detail}, status_code=400)

    @app.exception_handler(RequestValidationError)
    async def wrong_shape(_request: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"][1:])
        if first["type"] == "json_invalid" or not field:
            detail = "The body must be a JSON object, sent as application/json."
        elif first["type"] == "missing":
            detail = f"The field {field} is missing."
        else:
            reason = first["msg"].removeprefix("Value error, ")
            detail = f"The field {field} is wrong: {reason[0].lower()}{reason[1:]}."
        return JSONResponse({"detail": detail}, status_code=422)
