"""Figures for lesson 00."""

from typing import Any

from matplotlib.figure import Figure

from nbhelpers.commands.lessons import ELECTIVES, lesson_paths
from nbhelpers.figures.palette import ACCENT, GREY, HIGHLIGHT, INK
from nbhelpers.figures.picture import canvas, class_dots, picture

NUMPY_CRAFT = ["05", "06", "06b", "08b"]


@picture
def new_flower(iris: Any, flower: list[float]) -> tuple[Figure, str]:
    figure, axes = canvas("The size of the petals tells us a lot about the species")
    class_dots(axes, iris.data[:, 2:], iris.target, iris.target_names)
    axes.scatter(*flower[2:], s=420, marker="*", color=HIGHLIGHT, edgecolor=INK, label="our flower")
    axes.set(xlabel="petal length (cm)", ylabel="petal width (cm)")
    axes.legend()
    return figure, (
        f"Petal width against petal length for {len(iris.data)} irises. Setosa has the smallest "
        "petals and lies apart; versicolor and virginica touch. A star marks our flower, at "
        f"{flower[2]} by {flower[3]} cm."
    )


@picture
def routes() -> tuple[Figure, str]:
    figure, axes = canvas("Follow one line from left to right", height=2.9)
    notebooks = [path.stem.split("_")[0] for path in lesson_paths()[1:]]
    electives = sorted(lesson.split("_")[0] for lesson in ELECTIVES)
    core = [name for name in notebooks if name not in electives]
    stops = {
        "core": core,
        "short route": [name for name in core if name not in NUMPY_CRAFT],
        "electives": electives,
    }
    for row, (names, colour) in enumerate(zip(stops.values(), [INK, ACCENT, GREY], strict=True)):
        places = [notebooks.index(name) for name in names]
        axes.plot(places, [row] * len(places), color=colour)
        for place, name in zip(places, names, strict=True):
            hands_on = name.endswith("b") or name == notebooks[-1]
            marker, fill = ("s", HIGHLIGHT) if hands_on else ("o", "white")
            axes.plot(place, row, marker, markersize=24, mfc=fill, mec=colour, mew=1.5)
            size = 12 if name.isdigit() else 10
            axes.text(place, row, name, ha="center", va="center_baseline", size=size)
    axes.text(notebooks.index(electives[-1]) + 0.8, 2, "after 05 to 08", va="center")
    axes.set_yticks(range(len(stops)), stops)
    axes.set(xticks=[], xlim=(-0.6, len(notebooks) - 0.4), ylim=(2.5, -0.5))
    axes.set_xlabel("A circle is a lesson. A square is a workshop or the project.")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    told = " ".join(f"The {route}: {', '.join(names)}." for route, names in stops.items())
    return figure, f"The routes through the course. {told}"
