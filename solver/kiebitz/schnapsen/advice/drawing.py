"""A figure inside a notebook's page."""

import io

from matplotlib.figure import Figure


def inline_svg(figure: Figure) -> str:
    drawing = io.StringIO()
    figure.savefig(drawing, format="svg", metadata={"Date": None})
    _, start, svg = drawing.getvalue().partition("<svg")
    return f'{start} style="max-width: 100%; height: auto"{svg}'
