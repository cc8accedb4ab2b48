"""How many patterns does a package hold? Run from the project's root: python -m tests.benchmarks.patterns FOLDER

A pattern is a call of `re`, or of a helper that compiles alternatives. An alternative is a `|` in a raw string,
or the string itself. Listed words are those in `word_set` and in the tables of words.py.
"""

import ast
import sys
import tokenize
from pathlib import Path


def is_pattern(node):
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    return (called.startswith("re.") and called != "re.escape") or called in ("_any_of", "cue", "_cue")


def alternatives(path):
    with path.open("rb") as file:
        strings = [token.string for token in tokenize.tokenize(file.readline) if token.type == tokenize.STRING]
    raw = [string.removeprefix("r").removeprefix("f") for string in strings if string.startswith("r")]
    return sum(string.count("|") + (not string.startswith('"|')) for string in raw)


def listed_words(tree, path):
    lists = [
        node.args[0] for node in ast.walk(tree) if isinstance(node, ast.Call) and "word_set" in ast.dump(node.func)
    ]
    if path.name == "words.py":
        lists += [value for node in ast.walk(tree) if isinstance(node, ast.Dict) for value in node.values]
    return sum(len(node.value.split()) for node in lists if isinstance(node, ast.Constant))


if __name__ == "__main__":
    texts = {path: path.read_text(encoding="utf-8") for path in Path(sys.argv[1]).rglob("*.py")}
    trees = {path: ast.parse(text) for path, text in texts.items()}
    print(
        f"{sum(is_pattern(node) for tree in trees.values() for node in ast.walk(tree))} patterns,",
        f"{sum(map(alternatives, texts))} alternatives,",
        f"{sum(listed_words(tree, path) for path, tree in trees.items())} listed words,",
        f"{sum(text.count(chr(10)) for text in texts.values())} lines",
    )
