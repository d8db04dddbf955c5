"""The report: one HTML page that needs nothing else."""

from collections.abc import Sequence

from voronoi_gui.bundle import bundled
from voronoi_gui.core.analysis.choose_k import Choice
from voronoi_gui.files import atomic_write
from voronoi_gui.files.disk import FilePath
from voronoi_gui.model.colours import ON_WHITE
from voronoi_gui.model.describing import picture
from voronoi_gui.model.describing.description import Description
from voronoi_gui.model.describing.provenance import Provenance
from voronoi_gui.model.looks import HIGH_COLOUR, LOW_COLOUR, symbol_corners
from voronoi_gui.text import validity
from voronoi_gui.text.numbers import percent
from voronoi_gui.translation import current_language, tr, tr_plural


def write_report(
    path: FilePath,
    description: Description,
    title: str,
    choice: Choice | None = None,
    remarks: Sequence[str] = (),
) -> None:
    """`remarks` say how the classes were found."""
    import jinja2  # too slow to import on every run

    snapshot, profiles = description.snapshot, description.profiles
    provenance, looks = Provenance.of(snapshot), snapshot.identities.colours
    samples = validity.samples_used(choice.scores) if choice else []
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled("resources/templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=percent, shade=_shade, polygon=_polygon)
    page = environment.get_template("report.html").render(
        title=tr("The classes of {name}", name=title),
        summary=tr_plural(
            "{n} class among {rows}, told apart by {columns}.",
            "{n} classes among {rows}, told apart by {columns}.",
            int(snapshot.filled.sum()),
            rows=tr_plural("{n} row", "{n} rows", profiles.n),
            columns=tr_plural("{n} column", "{n} columns", len(snapshot.state.columns)),
        ),
        language=current_language(),
        words=_words(),
        names=snapshot.class_names,
        headings=[
            own or tr("Class {name}", name=name)
            for own, name in zip(snapshot.identities.own_names, snapshot.class_names, strict=True)
        ],
        sizes=[tr_plural("{n} row", "{n} rows", each.count) for each in profiles.classes],
        colours=[ON_WHITE.colour(look) for look in looks],
        symbols=[symbol_corners(look, 1) for look in looks],
        profiles=profiles,
        stabilities=validity.stability_texts(description.stability),
        verdict=description.verdict,
        is_real=description.beats_noise,
        choice=validity.choice_sentences(choice) if choice else [],
        picture=picture.ReportPicture.of(snapshot, description.members),
        width=picture.WIDTH,
        height=picture.HEIGHT,
        reading=[*(note for note, _ in provenance.notes), *provenance.settings],
        method=dict.fromkeys([*remarks, *description.method, *samples]),
    )
    with atomic_write(path) as file:
        file.write(page.encode(errors="replace"))


def _words() -> dict[str, str]:
    return {
        "classes": tr("The classes"),
        "real": tr("Are they real?"),
        "how_many": tr("How many classes?"),
        "picture": tr("The picture"),
        "profiles": tr("The classes, column by column"),
        "reading": tr("How the table was read"),
        "method": tr("How the classes were tested"),
        "typical": tr("Typical rows"),
        "farthest": tr("Farthest rows"),
        "stability": tr("Stability"),
        "column": tr("Column"),
        "overall": tr("All rows"),
        "explained": tr("Explained"),
        "unused": tr("not used"),
        "table_key": tr(
            "Each figure is a mean in the table's own units: orange above the mean of all rows, "
            "blue below it. Explained is the share of a column's variation that lies between the "
            "classes, so the columns at the top tell them apart best."
        ),
    }


def _shade(strength: float) -> str:
    """A colour with its opacity."""
    return f"{HIGH_COLOUR if strength > 0 else LOW_COLOUR}{round(150 * abs(strength)):02x}"


def _polygon(corners: Sequence[Sequence[float]], size: float = 1) -> str:
    return " ".join(f"{x * size:.1f},{y * size:.1f}" for x, y in corners)
