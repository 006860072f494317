"""Sage's rich output, as plain text and PNG images alone."""

import base64
import io
import sys
from collections.abc import Callable
from typing import Any

from sage.repl.rich_output import get_display_manager
from sage.repl.rich_output.backend_base import BackendBase
from sage.repl.rich_output.output_catalog import OutputAsciiArt, OutputImagePng, OutputPlainText, OutputUnicodeArt

WIDTH = 900
DPI = 143  # For matplotlib's usual 6.4 inches.
LARGEST_PNG = 700_000
Publish = Callable[[str, dict[str, Any]], None]


def fitted(png: bytes) -> bytes:
    if int.from_bytes(png[16:20], "big") <= 2 * WIDTH and len(png) <= LARGEST_PNG:
        return png
    from PIL import Image

    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.thumbnail((WIDTH, WIDTH))
    for form in (image, image.quantize(128)):
        form.save(smaller := io.BytesIO(), "PNG")
        if smaller.tell() <= LARGEST_PNG:
            break
    return smaller.getvalue()


class Backend(BackendBase):  # type: ignore[misc]
    def __init__(self, publish: Publish) -> None:
        self.publish = publish
        manager = get_display_manager()
        manager.switch_backend(self)
        manager.preferences.supplemental_plot = "never"  # A graph is drawn when it is plotted, as at Sage's prompt.
        render = manager._call_rich_repr
        manager._call_rich_repr = lambda value, options: render(value, size_for(value) | options)

    def _repr_(self) -> str:
        return "Reckon"

    def supported_output(self) -> set[type]:
        return {OutputPlainText, OutputAsciiArt, OutputUnicodeArt, OutputImagePng}

    def show_png(self, png: bytes) -> None:
        self.publish("display_data", {"data": {"image/png": base64.b64encode(fitted(png)).decode()}, "metadata": {}})

    def displayhook(self, plain: Any, rich: Any) -> str:
        if isinstance(rich, OutputImagePng):
            self.show_png(rich.png.get())
        art = getattr(rich, "ascii_art", None) or getattr(rich, "unicode_art", None)
        return str((art or getattr(rich, "text", plain.text)).get_str())

    def display_immediately(self, plain: Any, rich: Any) -> None:
        text = self.displayhook(plain, rich)
        if not isinstance(rich, OutputImagePng):
            print(text)

    def show_figures(self) -> None:
        """Those of matplotlib, once each, as a notebook does."""
        pyplot = sys.modules.get("matplotlib.pyplot")
        for number in pyplot.get_fignums() if pyplot else []:
            assert pyplot
            try:
                pyplot.figure(number).savefig(png := io.BytesIO(), format="png", dpi=DPI, bbox_inches="tight")
                self.show_png(png.getvalue())
            finally:
                pyplot.close(number)


def size_for(value: Any) -> dict[str, Any]:
    kinds = {kind.__name__ for kind in type(value).__mro__ if kind.__module__.startswith("sage.plot.")}
    own = getattr(value, "_extra_kwds", None) or {}
    if "Graphics3d" in kinds:
        return {"viewer": "tachyon"} | ({} if "figsize" in own else {"figsize": [9, 7]})
    return {"dpi": DPI} if kinds & {"Graphics", "MultiGraphics"} and "dpi" not in own else {}
