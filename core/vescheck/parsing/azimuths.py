"""The direction of a line: `45`, `045°`, `120 deg`, `N45E` or `S 30° W`."""

import re

_DEGREES = r"([0-9]{1,3}(?:[.,][0-9]{1,2})?)\s*(?:[°º˚]|deg(?:rees?)?\.?)?"
_FROM_NORTH = re.compile(rf"N?\s*{_DEGREES}\s*N?", re.I)
_QUADRANT = re.compile(rf"([NS])\s*{_DEGREES}\s*([EW])", re.I)


def azimuth_in(text: str) -> float | None:
    """In degrees clockwise from north. None for anything else, such as `NE-SW`, which gives no figure."""
    if found := _FROM_NORTH.fullmatch(text.strip()):
        degrees = float(found[1].replace(",", "."))
        return degrees % 360 if degrees <= 360 else None
    if found := _QUADRANT.fullmatch(text.strip()):
        degrees = float(found[2].replace(",", "."))
        turned = {"NE": degrees, "SE": 180 - degrees, "SW": 180 + degrees, "NW": 360 - degrees}
        # Geologists also write N120°E for 120° from north.
        most = 360 if (quadrant := (found[1] + found[3]).upper()) == "NE" else 90
        return round(turned[quadrant] % 360, 2) if degrees <= most else None
    return None
