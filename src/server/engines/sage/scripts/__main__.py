"""The template: Sage, loaded once. It forks a session for each order from the server.

Started as `sage -c`, which both launcher styles have and which has already imported Sage.
"""

import gc
import os
import select
import sys

from reckon_kernel import forking, keeper
from reckon_kernel.link import Link


def warm_up() -> None:
    """Loads what the first integral, group and plot would each wait a second or more for."""
    import io

    import sage.all as sage

    def plot() -> None:
        from matplotlib.backends.backend_agg import FigureCanvasAgg

        FigureCanvasAgg(sage.line([(0, 0), (1, 1)]).matplotlib()).print_png(io.BytesIO())

    for step in (lambda: sage.SR("x").integrate(), lambda: sage.libgap.SymmetricGroup(3).Size(), plot):
        try:
            step()
        except Exception as error:
            print("warm-up:", error, file=sys.stderr)


def serve(generation: int) -> None:
    gc.collect()
    gc.freeze()  # The collector would otherwise copy every page into every fork.
    link = Link("template", "", count=generation)
    while order := link.receive():
        if order["do"] == "start":
            keeper.start(order, link)
        elif forking.is_safe() and os.fork() == 0:
            # A copy warms up, so this one goes on forking meanwhile. The server turns to the copy when it is ready.
            link.close()
            warm_up()
            if forking.is_safe():
                serve(generation + 1)
            os._exit(0)


def main() -> None:
    if sys.argv[1:2] == ["--stock"]:
        keeper.start_stock(sys.argv[2])
    from reckon_kernel import shell

    sys.path.append(os.environ["RECKON_SCRIPTS"])
    shell.prepare()
    serve(0)
    # The sandbox ends with its first process, which therefore stays until the server has gone.
    while not select.select([0], [], [], forking.REAP_SECONDS)[0]:
        forking.reap()
    os._exit(0)


main()
