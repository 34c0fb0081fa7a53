"""One colour per class, the same in the tree, the charts and the exports."""

from colorsys import hls_to_rgb

# Okabe and Ito's colour-blind-safe set, then three of Paul Tol's muted colours.
_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d9c934"),
    *("#882255", "#999933", "#6f63c2"),
)
_GOLDEN_TURN = 0.381966  # keeps any run of hues well apart


def class_colour(index: int) -> str:
    if index < len(_COLOURS):
        return _COLOURS[index]
    channels = hls_to_rgb(index * _GOLDEN_TURN % 1, 0.4 + 0.1 * (index % 3), 0.55)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)
