"""GROQ, evaluated by Sanity's own groq-js in one long-lived Node process."""

import json
import subprocess
from pathlib import Path

from filelock import FileLock

HERE = Path(__file__).parent


class GroqError(Exception):
    pass


def is_installed():
    receipt = HERE / "node_modules" / ".package-lock.json"  # npm writes this last.
    if not receipt.is_file():
        return False
    locked = json.loads((HERE / "package.json").read_text(encoding="utf-8"))["dependencies"]
    packages = json.loads(receipt.read_text(encoding="utf-8"))["packages"]
    return all(packages.get(f"node_modules/{name}", {}).get("version") == version for name, version in locked.items())


def install(find_program):
    """Run `npm ci` if a package is missing. Several processes may call this at once."""
    with FileLock(HERE / ".install.lock"):
        if is_installed():
            return
        command = [find_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        done = subprocess.run(command, cwd=HERE, capture_output=True, timeout=300, check=False)
        if done.returncode:
            raise GroqError(
                f"`npm ci` could not install Sanity's packages: {done.stderr.decode(errors='replace')[-400:]}"
            )


class Groq:
    def __init__(self, node):
        self._process = subprocess.Popen(
            [node, "evaluate.js"], cwd=HERE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self._sent = None

    def run(self, query, documents, params=None):
        dataset = json.dumps(documents)
        asked = json.dumps({"query": query, "params": params or {}})
        if dataset != self._sent:
            asked, self._sent = f'{asked[:-1]}, "dataset": {dataset}}}', dataset
        self._process.stdin.write(asked + "\n")
        self._process.stdin.flush()
        answer = json.loads(self._process.stdout.readline())
        if "error" in answer:
            raise GroqError(answer["error"])
        return answer.get("result")

    def close(self):
        self._process.communicate(timeout=10)
