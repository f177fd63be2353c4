"""The page's HTTP routes. docs/teaching.md lists them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Depends, FastAPI, Form, Request, Response, UploadFile
from fastapi.responses import JSONResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Field

from focal_core.errors import FocalError, InputError
from focal_core.limits import MAX_UPLOAD_BYTES
from focal_learner.corrections import Correction
from focal_learner.memory import Entry
from focal_teacher.page.desk import Desk
from focal_teacher.page.panels import Panel

_MOST_JSON_BYTES = 2**16


@dataclass(frozen=True)
class _Answer:
    question: str
    text: str
    exact: bool = False


@dataclass(frozen=True)
class _Pick:
    track: Annotated[int, Field(ge=0, lt=2**64)]
    wrong: bool = False


def make_app(desk: Desk) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from elsewhere.
    app = FastAPI(
        openapi_url=None,
        max_body_size=MAX_UPLOAD_BYTES,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )

    @app.exception_handler(FocalError)
    def refuse(_: Request, error: FocalError) -> Response:
        return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 503)

    @app.get("/api/events")
    def events() -> Response:
        return StreamingResponse(desk.board.events(), media_type="text/event-stream")

    @app.get("/api/lessons")
    def lessons(label: str) -> list[Entry]:
        return [one for one in reversed(desk.memory.entries()) if one.label == label]

    @app.get("/api/thumbnails/{uid}")
    def thumbnail(uid: str) -> Response:
        jpeg = desk.memory.thumbnail(uid)
        return Response(jpeg, 200 if jpeg else 404, media_type="image/jpeg")

    @app.post("/api/photos")
    def photos(photos: list[UploadFile], name: Annotated[str, Form()] = "") -> Panel:
        files = [(one.filename or "", one.file) for one in photos]
        question_id, passed_over = desk.uploads.receive(files)
        answered = desk.answer(question_id, name, exact=True) if name else {}
        desk.refresh()
        return {"passed_over": passed_over, **answered}

    app.include_router(_acts(desk))
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _acts(desk: Desk) -> APIRouter:
    def then_refresh() -> Iterator[None]:
        yield
        desk.refresh()

    acts = APIRouter(
        prefix="/api", dependencies=[Depends(then_refresh)], max_body_size=_MOST_JSON_BYTES
    )

    @acts.post("/answer")
    def answer(given: _Answer) -> Panel:
        return desk.answer(given.question, given.text, exact=given.exact)

    @acts.post("/correct")
    def correct(correction: Correction) -> Panel:
        return {"said": correction.apply(desk.memory)}

    @acts.post("/pick")
    def pick(picked: _Pick) -> None:
        desk.robot.pick(picked.track, wrong=picked.wrong)

    @acts.post("/pause")
    def pause(paused: Annotated[bool, Body(embed=True)]) -> None:
        desk.robot.pause(paused)

    @acts.post("/stop")
    def stop() -> None:
        desk.robot.stop()

    @acts.post("/resume")
    def resume() -> None:
        desk.robot.resume()

    @acts.post("/round")
    def start_round() -> None:
        desk.robot.start_round()

    return acts
