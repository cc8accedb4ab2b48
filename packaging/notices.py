"""The bundle's third-party notices: THIRD-PARTY-NOTICES.md, then an inventory of the files really collected."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from layout import ROOT, WORK

UNTRACED = "Files whose licence was not traced"
_LICENCE_FILE = re.compile(r"(?i)(^|/)(licen[cs]es/|(licen[cs]e|copying|notice|authors)[^/]*$)")
_OWN = [*(ROOT / name for name in ("core", "desktop", "docs", "packaging", "resources", "snapshots")), WORK]
_QT = ("pyside6_essentials", "shiboken6")


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    texts: dict[str, Path]
    """Its licence files, by the names that their copies take."""


def write(folder: Path, sources: Iterable[Path]) -> None:
    """Fill `folder` with the notices for a bundle made from these files."""
    packages, others = owners(sources)
    system, untraced = _system_packages([path for path in others if not _is_pythons(path)])
    components = [*_fixed(), *map(package_component, packages), *system]
    shutil.rmtree(folder, ignore_errors=True)
    lines = ["", "## In this bundle", "", "| Component | Version | Licence | Texts |", "|---|---|---|---|"]
    for component in components:
        if not component.texts:
            raise SystemExit(
                f"{component.name} ships no licence text. Add one to packaging/licences/{component.name}/."
            )
        for name, text in component.texts.items():
            copy = folder / "licences" / component.name / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, copy)
        lines.append(f"| {component.name} | {component.version} | {component.licence} | licences/{component.name}/ |")
    for package in packages:
        if crates := sorted(set(_crates(package))):
            lines += ["", f"### Rust crates that {package.name} declares", "", *crates]
    if untraced:
        print(f"{UNTRACED}: {', '.join(untraced)}", file=sys.stderr)
        lines += ["", f"### {UNTRACED}", "", *(f"- {name}" for name in untraced)]
    preamble = (ROOT / "THIRD-PARTY-NOTICES.md").read_text(encoding="utf-8")
    (folder / "THIRD-PARTY-NOTICES.md").write_text(preamble + "\n".join(lines) + "\n", encoding="utf-8")
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")


def owners(sources: Iterable[Path]) -> tuple[list[metadata.Distribution], set[Path]]:
    """The installed packages that these files come from, and the files that are neither theirs nor ours."""
    remaining = {path.resolve() for path in sources if path.is_file()}
    packages = []
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        site = Path(str(package.locate_file(""))).resolve()
        files = {site / file for file in package.files or ()}
        # PyInstaller's own part is the boot loader inside each executable.
        if package.name != "vescheck" and (files & remaining or package.name == "pyinstaller"):
            packages.append(package)
        remaining -= files
    return packages, {path for path in remaining if not any(map(path.is_relative_to, _OWN))}


def package_component(package: metadata.Distribution) -> Component:
    texts = {
        re.sub(r"^[^/]+\.dist-info/(licenses/)?", "", str(file)): Path(file.locate())
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc") and ".." not in file.parts
    }
    # Some wheels, Qt's among them, carry no licence text.
    ours = ROOT / "packaging" / "licences" / ("qt" if package.name.lower() in _QT else package.name)
    texts |= {path.name: path for path in ours.glob("*")}
    if package.name == "libdlf":  # Each filter's authors are named only in its docstring.
        texts["hankel.py"] = Path(str(package.locate_file("libdlf/hankel.py")))
    stated = [*package.metadata.get_all("License-Expression", []), *package.metadata.get_all("License", [])]
    stated += [line.split(" :: ")[-1] for line in package.metadata.get_all("Classifier", []) if "License ::" in line]
    licence = next((text for text in stated if text and "\n" not in text), "See its texts")
    return Component(package.name, package.version, licence, texts)


def _fixed() -> list[Component]:
    places = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    python = {path.name: path for place in places for path in place.glob("LICENSE.txt")}
    return [
        Component("Python", platform.python_version(), "PSF-2.0", python),
        Component("Inter", "", "OFL-1.1", {"LICENSE.txt": ROOT / "resources" / "fonts" / "LICENSE.txt"}),
        Component("SCOWL", "", "See its texts", {"LICENSE.txt": ROOT / "resources" / "words" / "LICENSE.txt"}),
        Component("places", "", "See above", {"README.md": ROOT / "resources" / "places" / "README.md"}),
        Component("survey-data", "", "See above", {"README.md": ROOT / "snapshots" / "sources" / "README.md"}),
    ]


def _is_pythons(path: Path) -> bool:
    prefix = Path(sys.base_prefix).resolve()
    # A system's Python shares its prefix with every other library.
    home = Path(sysconfig.get_path("stdlib")).resolve() if prefix == Path("/usr") else prefix
    return path.is_relative_to(home)


def _system_packages(libraries: list[Path]) -> tuple[list[Component], list[str]]:
    """The Debian packages that hold these libraries, and the names of the libraries that none holds."""
    names, untraced = set(), []
    for library in libraries:
        # Since /lib became a link to /usr/lib, a package may list its file under either.
        if found := _dpkg("--search", str(library), str(library).removeprefix("/usr")):
            names.add(found.splitlines()[-1].partition(": ")[0])
        else:
            untraced.append(library.name)
    return [_debian_component(name) for name in sorted(names)], sorted(untraced)


def _debian_component(package: str) -> Component:
    name = package.partition(":")[0]
    notice = Path("/usr/share/doc", name, "copyright")
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(encoding="utf-8", errors="replace"))
    texts = {path.name: path for path in (notice, *map(Path, cited)) if path.is_file()}
    return Component(name, _dpkg("--show", "--showformat=${Version}", package), "System library; see its texts", texts)


def _dpkg(*arguments: str) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, encoding="utf-8", check=False).stdout


def _crates(package: metadata.Distribution) -> Iterator[str]:
    """What is compiled into a Rust extension, from the bill of materials in its wheel."""
    for file in package.files or ():
        if file.match("sboms/*.cyclonedx.json"):
            for crate in json.loads(file.read_text(encoding="utf-8")).get("components", ()):
                terms = " AND ".join(
                    entry["expression"] for entry in crate.get("licenses", ()) if "expression" in entry
                )
                author = re.sub(r"\s*<.*?>", "", crate.get("author", ""))
                yield f"- {'; '.join(filter(None, (crate['name'] + ' ' + crate['version'], terms, author)))}"
