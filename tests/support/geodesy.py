"""Published EPSG parameters worked without PROJ, as an independent answer for the conversions."""

from math import atan2, cos, degrees, hypot, radians, sin, sqrt, tan

CLARKE_1880 = (6_378_249.145, 1 / 293.465)
WGS_84 = (6_378_137.0, 1 / 298.257223563)
GRIDS = {
    # Latitude and longitude of the origin, scale, false easting.
    "West Belt": (4, 4.5, 0.99975, 230_738.26),
    "Mid Belt": (4, 8.5, 0.99975, 670_553.98),
    "East Belt": (4, 12.5, 0.99975, 1_110_369.7),
    **{f"{zone}N": (0, 6 * zone - 183, 0.9996, 500_000) for zone in (31, 32, 33)},
}


def from_minna(latitude, longitude):
    """EPSG 1168: a shift of (-92, -93, 122) m between the two ellipsoids' centres."""
    (a, f), north, east = CLARKE_1880, radians(latitude), radians(longitude)
    e2 = f * (2 - f)
    radius = a / sqrt(1 - e2 * sin(north) ** 2)
    x, y = radius * cos(north) * cos(east) - 92, radius * cos(north) * sin(east) - 93
    z = radius * (1 - e2) * sin(north) + 122
    a, f = WGS_84
    e2 = f * (2 - f)
    for _ in range(6):
        north = atan2(z + e2 * a / sqrt(1 - e2 * sin(north) ** 2) * sin(north), hypot(x, y))
    return degrees(north), degrees(atan2(y, x))


def projected(latitude, longitude, grid, ellipsoid=CLARKE_1880):
    """Easting and northing by the series for the transverse Mercator, good to millimetres within a zone."""
    (a, f), (origin, meridian, scale, false_easting) = ellipsoid, GRIDS[grid]
    e2, north = f * (2 - f), radians(latitude)
    second = e2 / (1 - e2)

    def arc(angle):
        return a * (
            (1 - e2 / 4 - 3 * e2**2 / 64 - 5 * e2**3 / 256) * angle
            - (3 * e2 / 8 + 3 * e2**2 / 32 + 45 * e2**3 / 1024) * sin(2 * angle)
            + (15 * e2**2 / 256 + 45 * e2**3 / 1024) * sin(4 * angle)
        )

    radius = a / sqrt(1 - e2 * sin(north) ** 2)
    t, c, u = tan(north) ** 2, second * cos(north) ** 2, radians(longitude - meridian) * cos(north)
    across = u + (1 - t + c) * u**3 / 6 + (5 - 18 * t + t**2 + 72 * c - 58 * second) * u**5 / 120
    along = u**2 / 2 + (5 - t + 9 * c + 4 * c**2) * u**4 / 24
    northing = arc(north) - arc(radians(origin)) + radius * tan(north) * along
    return false_easting + scale * radius * across, scale * northing
