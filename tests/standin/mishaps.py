"""Ways of answering badly, for `StandIn.intercept`. Each is an ASGI app."""

import asyncio
import gzip
from contextlib import suppress

from starlette.responses import HTMLResponse, JSONResponse, Response


def rpc_error(status, code, message="Refused"):
    return JSONResponse({"jsonrpc": "2.0", "id": None, "error": {"code": code, "message": message}}, status)


def context_error(status, code, message="Refused"):
    return JSONResponse({"statusCode": status, "error": "Error", "code": code, "message": message}, status)


def busy(status, retry_after=None):
    return Response("Busy", status, {"Retry-After": retry_after} if retry_after else {})


def redirect(location, status=307):
    return Response(status_code=status, headers={"Location": location})


def portal(status=200):
    return HTMLResponse("<!DOCTYPE html><title>Guest Wi-Fi</title><p>Sign in to continue.", status)


def raw(body, media_type="application/json"):
    return Response(body, media_type=media_type)


def zipped(body, keep=None):
    return Response(gzip.compress(body, 1)[:keep], headers={"Content-Encoding": "gzip"})


async def cut(scope, receive, send):
    """Half of the usual reply, then the connection closes."""
    sent = []

    async def keep(message):
        sent.append(message)

    await scope["usual"](scope, receive, keep)
    body = b"".join(message.get("body", b"") for message in sent)
    await send(sent[0])
    await send({"type": "http.response.body", "body": body[: len(body) // 2], "more_body": True})


async def stall(scope, receive, send):
    """Nothing, until the client leaves."""
    while (await receive())["type"] != "http.disconnect":
        pass


def stream(chunk, pause_s):
    """`chunk` again and again, until the client leaves."""

    async def respond(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})
        left = asyncio.ensure_future(stall(scope, receive, send))
        with suppress(OSError):
            while not left.done():
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await asyncio.sleep(pause_s)

    return respond


drip = stream(b" ", 0.1)
flood = stream(b" " * 500_000, 0)


async def left_open(scope, receive, send):
    """The usual reply, in a stream that the server never closes."""

    async def never_ending(message):
        await send({**message, "more_body": True} if message["type"] == "http.response.body" else message)

    await scope["usual"](scope, receive, never_ending)
    await asyncio.sleep(3)
