"""The calls into PROJ. Every operation is named by its EPSG code, so PROJ chooses nothing, and it uses no network."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pyproj import Transformer

WGS_84, MINNA = 4326, 4263
"""The EPSG codes of latitude and longitude on each datum."""
MINNA_TO_WGS_84 = 1168
"""The only transformation in the EPSG dataset whose area of use is the whole of Nigeria."""


class Transformation(NamedTuple):
    """A change of datum, as the EPSG dataset describes it."""

    name: str
    epsg: int
    accuracy_m: float


def unproject(easting_m: float, northing_m: float, projection_epsg: int, datum_epsg: int) -> tuple[float, float]:
    """Latitude and longitude in degrees, on the same datum. They are infinite where the projection has none."""
    longitude, latitude = _projection(projection_epsg, datum_epsg).transform(easting_m, northing_m, direction="INVERSE")
    return latitude, longitude


def project(latitude: float, longitude: float, projection_epsg: int, datum_epsg: int) -> tuple[float, float]:
    """Easting and northing in metres, on the same datum."""
    easting_m, northing_m = _projection(projection_epsg, datum_epsg).transform(longitude, latitude)
    return easting_m, northing_m


def minna_to_wgs_84(latitude: float, longitude: float) -> tuple[float, float]:
    """Degrees on WGS 84, from degrees on the Minna datum."""
    north, east = _operation(MINNA_TO_WGS_84).transform(latitude, longitude)
    return north, east


def minna_transformation() -> Transformation:
    operation = _operation(MINNA_TO_WGS_84)
    return Transformation(operation.description, MINNA_TO_WGS_84, operation.accuracy)


@cache
def _operation(epsg: int) -> "Transformer":
    import pyproj  # noqa: PLC0415 (it loads PROJ and its database)

    pyproj.network.set_network_enabled(False)
    return pyproj.Transformer.from_pipeline(f"urn:ogc:def:coordinateOperation:EPSG::{epsg}")


@cache
def _projection(projection_epsg: int, datum_epsg: int) -> "Transformer":
    """From longitude and latitude to easting and northing. It is put together, as EPSG lacks zone 33 on Minna."""
    import pyproj  # noqa: PLC0415 (it loads PROJ and its database)

    pyproj.network.set_network_enabled(False)
    degrees = pyproj.CRS.from_epsg(datum_epsg)
    conversion = pyproj.crs.CoordinateOperation.from_epsg(projection_epsg)
    metres = pyproj.crs.ProjectedCRS(conversion, geodetic_crs=degrees)
    return pyproj.Transformer.from_crs(degrees, metres, always_xy=True)
