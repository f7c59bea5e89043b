"""Draws a table's ratios as an SVG bar chart."""

from html import escape

from benchmarks.timing import Table

_LABELS, _BARS, _ROW = 170, 340, 30


def bar_chart(table: Table) -> str:
    ratios = [float(row[2].rstrip("x")) for row in table.rows]
    height = 50 + _ROW * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{height}"'
        ' font-family="sans-serif" font-size="14" fill="#222">',
        f'<rect width="680" height="{height}" rx="6" fill="#fff"/>',
        f'<text x="14" y="26" font-weight="bold">{escape(table.title)}: shorter is faster</text>',
    ]
    for number, ((name, _, ratio, spread), value) in enumerate(
        zip(table.rows, ratios, strict=True)
    ):
        top, width = 42 + _ROW * number, round(_BARS * value / max(ratios))
        colour = "#1f7a4d" if number else "#999"
        label = f"{ratio} ({spread})" if spread else ratio
        parts += [
            f'<text x="14" y="{top + 15}">{escape(name.strip("`"))}</text>',
            f'<rect x="{_LABELS}" y="{top}" width="{width}" height="20" fill="{colour}"/>',
            f'<text x="{_LABELS + width + 8}" y="{top + 15}">{label}</text>',
        ]
    return "\n".join([*parts, "</svg>", ""])
