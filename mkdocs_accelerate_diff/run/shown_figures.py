"""A matplotlib backend that saves each figure that is shown. It is copied into the scratch folder of a run."""

from pathlib import Path

from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

FIGURES = Path(__file__).with_name("figures")


class FigureManager(FigureManagerBase):
    saved_as: Path | None = None

    def show(self) -> None:
        """Saves the figure. Showing it again overwrites that file."""
        FIGURES.mkdir(exist_ok=True)
        self.saved_as = self.saved_as or FIGURES / f"{len(list(FIGURES.iterdir())) + 1:04}.png"
        self.canvas.figure.savefig(self.saved_as, format="png", metadata={"Software": None})

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for number in pyplot.get_fignums():
            pyplot.figure(number).canvas.manager.show()
        if block is not False:
            # As the reader closes the windows to go on.
            pyplot.close("all")


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
