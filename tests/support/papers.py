"""A stand-in for the Bori paper, typeset from its transcribed figures. Its layout and prose are invented."""

from tests.support import typeset

BORI = "c78nb8ch/production/paper-bori-2024"


def bori_pdf(library, misprint=None):
    """Two tables numbered 1, on pages 3 and 7, and Figure 2 between. `misprint` is (figure text, printed text)."""
    source = library.reference.sources[BORI]
    stations = [station for station in library.reference.stations.values() if station.source.id == BORI]

    def texts(figures):
        return [misprint[1] if misprint and cell.text == misprint[0] else cell.text for cell in figures]

    def panel(station):
        rows = [[layer.number, *texts(layer.figures), "", ""][:4] for layer in station.layers]
        return [typeset.text(station.name), typeset.table([["N", "rho", "h", "d"], *rows])]

    by_name = {station.table.name: station for station in stations}
    others = [station for station in stations if station.table.name == "Figure 2"]
    story = [*typeset.front_page(source.title, source.authors, source.doi), *typeset.filler(6), typeset.new_page()]
    story += [*typeset.filler(8), typeset.new_page(), typeset.text("Table 1 Coordinates of the stations")]
    story += [typeset.table([["Station", "Lat", "Long"], *([s.name, *texts(s.coordinates)] for s in stations)])]
    story += [typeset.new_page(), *panel(by_name["Figure 2(b)"]), typeset.text("Figure 2(b) Layer model")]
    story += [*panel(by_name["Figure 2(c)"]), typeset.text("Figure 2(c) Layer model"), typeset.new_page()]
    for group in (others[:5], others[5:10]):
        story += [part for station in group for part in panel(station)]
        story += [typeset.text("Figure 2 Layer models"), typeset.new_page()]
    rows = [[s.name, *texts(s.rows[0].coordinates or ()), "", ""][:3] + texts(s.rows[0].figures) for s in stations]
    story += [typeset.text("Table 1 Summary of aquifer parameters")]
    story += [typeset.table([["Station", "Lat", "Long", "Resistivity", "Thickness", "Depth"], *rows])]
    story += [typeset.new_page(), *panel(others[10]), typeset.text("Figure 2 Layer models")]
    return typeset.typeset(story)
