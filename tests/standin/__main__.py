"""Serve a stand-in for Sanity on this computer, until Ctrl+C."""

import argparse
import shutil
import sys
import time
from contextlib import closing, suppress

from tests.standin import content, groq
from tests.standin.faults import FAULTS
from tests.standin.server import StandIn


def program(name):
    return shutil.which(name) or sys.exit(f"The stand-in needs `{name}` on PATH; install Node.js.")


def main():
    faults = {fault.name: fault for fault in FAULTS}
    parser = argparse.ArgumentParser(prog="python -m tests.standin", description=__doc__)
    parser.add_argument("dataset", nargs="?", default=content.DEFAULT_DATASET, help="an NDJSON file to serve")
    parser.add_argument("--port", type=int, default=8765, help="0 picks a free one")
    parser.add_argument("--sse", action="store_true", help="answer MCP with server-sent events")
    parser.add_argument("--stateful", action="store_true", help="require an MCP session")
    parser.add_argument("--fault", choices=faults, metavar="NAME", help=", ".join(faults))
    options = parser.parse_args()

    groq.install(program)
    with (
        closing(groq.Groq(program("node"))) as engine,
        StandIn(engine, options.dataset, options.port) as standin,
    ):
        standin.quirks.sse, standin.quirks.stateful = options.sse, options.stateful
        connection = faults[options.fault].arrange(standin, "mcp") if options.fault else standin.connection("mcp")
        print(
            f"VESCHECK_SANITY_URL={standin.url}\n"
            f"VESCHECK_SANITY_TOKEN={standin.token_text}\n"
            f"MCP endpoint: {connection.data_url}\n"
            f"Serving {len(standin.documents)} documents. Ctrl+C stops.",
            flush=True,
        )
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(1)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, groq.GroqError) as error:
        sys.exit(f"The stand-in could not start: {error}")
