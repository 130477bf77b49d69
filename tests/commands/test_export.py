import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from browser import chromium, needs_browser
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from nbhelpers.checker.kinds import Quiz, Written
from nbhelpers.commands import lessons
from nbhelpers.commands.export import export, parts, solutions
from nbhelpers.commands.export.markup import markdown_to_html
from nbhelpers.commands.export.pages import render
from nbhelpers.commands.folder import RECORD
from nbhelpers.commands.refresh import run_clean
from nbhelpers.exercises import catalogue, find

PAGES = ["index.html", *(f"{path.stem}.html" for path in lessons.lesson_paths()), "glossary.html"]


def parse(html):
    return BeautifulSoup(html, "html.parser")


def lesson_of(*cells):
    return new_notebook(cells=[new_markdown_cell("# A lesson"), *cells])


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != RECORD}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "web pages 講義"
    export(folder)
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return {name: parse(html.decode()) for name, html in files_in(site).items()}


@pytest.fixture
def short_course(tmp_path, monkeypatch):
    """Lesson 00 alone."""
    first = lessons.lesson_paths()[0]
    monkeypatch.setattr(lessons, "FOLDER", tmp_path / "course")
    lessons.FOLDER.mkdir()
    (lessons.FOLDER / first.name).write_bytes(first.read_bytes())
    (lessons.FOLDER / "glossary.md").write_text("# Glossary")
    return lessons.FOLDER


def test_the_index_lists_the_course_and_previous_and_next_walk_it(pages):
    listed = [a["href"] for a in pages["index.html"].select("main a")]
    assert sorted(pages) == sorted(["index.html", *listed])
    assert [name for name in listed if ".slides." not in name] == PAGES[1:]
    assert not [name for name in PAGES if re.search("(Back|Next): ", pages[name].main.get_text())]
    for rel, expected in ("next", PAGES[1:]), ("prev", PAGES[:-1]):
        assert [a["href"] for name in PAGES for a in pages[name].select(f"[rel={rel}]")] == expected


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_page_and_a_heading(pages, name):
    for link in pages[name].select("a[href]"):
        url = urlsplit(link["href"])
        if not url.scheme:
            target = pages[url.path or name]
            assert not url.fragment or target.find(id=unquote(url.fragment)), link


@pytest.mark.parametrize("name", PAGES)
def test_no_tex_or_table_markup_is_left_showing(pages, name):
    prose = parse("".join(map(str, pages[name].select(".prose"))))
    for code in prose.select("code, pre"):
        code.clear()
    assert re.findall(r".*(?:\$|\\|\|:?--).*", prose.get_text()) == []


@pytest.mark.parametrize("name", PAGES)
def test_every_figure_is_described(pages, name):
    descriptions = [image.get("alt", "") for image in pages[name].select("img")]
    assert [text for text in descriptions if len(text) < 20 or text.startswith("<Figure")] == []


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"$a < b_i * c_j$", "a<bi*cj"),
        (r"$\arg\max_c |x|$", "argmaxc|x|"),
        (r"$$\operatorname*{argmax}_c \log 1{,}000$$", "argmaxclog1,000"),
    ],
)
def test_maths_becomes_mathml(tex, shown):
    assert parse(markdown_to_html(tex)).math.get_text() == shown


@given(st.text("<>&\"'/!-{}%script ", min_size=1))
def test_printed_text_stays_text(text):
    outputs = [
        new_output("stream", text=text),
        new_output("display_data", {"text/plain": text}),
        new_output("error", ename="Error", evalue=text, traceback=[]),
    ]
    page = parse(render(lesson_of(new_code_cell("", outputs=outputs))))
    shown = [pre.get_text() for pre in page.select(".output pre")]
    assert shown == [text, text, f"Error: {text}"]


def tagged(tag, cell):
    cell.metadata.tags = [tag]
    return cell


@pytest.mark.parametrize("name", PAGES)
def test_no_page_tells_its_reader_to_run_a_cell(pages, name):
    orders = r"\brun (?:the|this) (?:next )?cell|\. Run it again|Shift ?\+ ?Enter|double-click"
    assert re.findall(orders, pages[name].main.get_text(), re.IGNORECASE) == []


def test_answers_are_folded_whether_or_not_the_notebook_has_folded_them(tmp_path):
    lesson = lesson_of(
        new_code_cell("import nbhelpers"),
        tagged("answer", new_code_cell("6 * 7", outputs=[new_output("stream", text="42")])),
        tagged("answer", new_markdown_cell("It is *42*.")),
        tagged("answer", new_code_cell("ours = 42")),
        tagged("notebook-only", new_markdown_cell("Press the keys.")),
    )
    for version in lesson, run_clean(lesson, tmp_path):
        main = parse(render(version)).main
        folded = [fold.extract() for fold in main.select("details:not([open])")]
        assert [fold.div.get_text().strip() for fold in folded] == ["42", "It is 42.", "ours = 42"]
        assert " ".join(main.get_text().split()) == "A lesson import nbhelpers 6 * 7"


@pytest.mark.parametrize("path", lessons.lesson_paths(), ids=lambda path: path.stem)
def test_each_choice_has_its_own_explanation_and_each_exercise_its_help(pages, path):
    def words(text):
        return re.sub(r"\W", "", text)

    page = pages[f"{path.stem}.html"]
    helps = iter(page.select(".help:not(.prose)"))
    for exercise in solutions.exercises_in(nbformat.read(path, as_version=4)).values():
        if isinstance(exercise, Quiz):
            says = {each.like[0]: each.says for each in exercise.mistakes}
            says[exercise.answer] = exercise.why
            choices = page.select(f"details[name={exercise.name}]")
            assert [choice.summary.get_text()[1] for choice in choices] == sorted(says)
            for choice, letter in zip(choices, sorted(says), strict=True):
                assert words(says[letter]) in words(choice.get_text())
                assert ("✓" in choice.div.get_text()) == (letter == exercise.answer)
        else:
            offered = words(next(helps).get_text())
            assert [t for t in [*exercise.hints, exercise.code()] if words(t) not in offered] == []


@pytest.mark.parametrize("between", [" &emsp; ", "\n\n", "  \n", "<br>\n", "\\\n"])
def test_choices_may_be_laid_out_in_many_ways(between):
    choices = ["(a) f(b) or (3,)", "(b) two", "(c) three"]
    question = new_markdown_cell("Is f(a) `x`?\n\n" + between.join(choices))
    cell = tagged("quiz", new_code_cell('check("transpose_quiz", "?")'))
    page = parse(render(lesson_of(question, cell)))
    assert [summary.get_text() for summary in page.select("summary")] == choices
    with pytest.raises(ValueError, match="above transpose_quiz must list its choices"):
        render(lesson_of(cell))


def test_a_model_answer_is_open_only_in_the_lecturers_edition(monkeypatch):
    written = Written(name="essay", section="", hints=["Think."], why="## Report\n\nBecause.")
    monkeypatch.setattr(parts, "find", {"essay": written}.get)
    source = 'Why?\n\n*Double-click here, and type.*\n\nCompare with `solution("essay")`.'
    lesson = lesson_of(tagged("written", new_markdown_cell(source)))
    for lecturer in False, True:
        page = parse(render(lesson, lecturer=lecturer))
        assert page.h2.find_parent("details").has_attr("open") == lecturer
        assert [p.get_text() for p in page.select("main p")] == ["Why?", "Think.", "Because."]


def test_export_shows_its_progress_and_replaces_its_own_pages(short_course, tmp_path, capsys):
    export(tmp_path / "site")
    (short_course / "glossary.md").write_text("# Glossary, revised")
    export(tmp_path / "site")
    assert "revised" in (tmp_path / "site/glossary.html").read_text(encoding="utf-8")
    assert "4/4" in capsys.readouterr().err


@pytest.mark.parametrize("exported_before", [False, True])
def test_export_overwrites_nobodys_file(short_course, tmp_path, exported_before):
    site = tmp_path / "site"
    site.mkdir()
    if exported_before:
        export(site)
    (site / "glossary.html").write_text("mine")
    before = files_in(site)
    with pytest.raises(FileExistsError, match=r"glossary\.html"):
        export(site, solutions=True)
    assert files_in(site) == before


def test_only_the_lecturers_edition_has_solutions_run(short_course, pages, tmp_path):
    export(tmp_path / "site", solutions=True)
    page = parse((tmp_path / "site" / PAGES[1]).read_text(encoding="utf-8"))
    assert page.select_one(".exercise").get_text().strip() == find("double").worked_cell()
    verdict = page.select_one(".exercise + .output").get_text()
    deck = PAGES[1].replace(".html", ".slides.html")
    assert "Passed" not in (tmp_path / "site" / deck).read_text(encoding="utf-8")
    assert "Passed: double" in verdict and find("double").why.replace("`", "") in verdict
    assert not [name for name in PAGES if re.search("✓ Passed|○ Not att", pages[name].get_text())]


@pytest.mark.parametrize("path", lessons.lesson_paths(), ids=lambda path: path.stem)
def test_the_lecturers_edition_misses_no_exercise(path):
    found = solutions.exercises_in(nbformat.read(path, as_version=4)).values()
    assert sorted(each.name for each in found) == sorted(e.name for e in catalogue()[path.stem])


def test_without_torch_its_lesson_is_filled_in_and_says_that_it_was_not_run(monkeypatch, capsys):
    monkeypatch.setattr(solutions, "find_spec", lambda name: None)
    stale = new_output("stream", text="Not attempted yet")
    stub = new_code_cell(
        'check("double", double)', metadata={"tags": ["exercise"]}, outputs=[stale]
    )
    html = render(lesson_of(new_code_cell("import torch"), stub), lecturer=True)
    text = parse(html).get_text()
    assert find("double").worked_cell() in text and find("double").why.replace("`", "") in text
    assert "Not attempted" not in text and "Passed" not in text
    assert solutions.NOT_RUN in text and solutions.NOT_RUN in capsys.readouterr().out


def test_a_lesson_that_fails_is_named():
    with pytest.raises(ValueError, match="A lesson: ZeroDivisionError"):
        solutions.run(lesson_of(new_code_cell("1 / 0")))


@needs_browser
def test_on_a_phone_with_no_network_the_pages_fit_and_the_explorables_move(site):
    requests, errors, moved, files = [], [], 0, files_in(site)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 740}, offline=True)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        for name in PAGES:
            page.goto((site / name).as_uri())
            page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name
            for explorable in page.locator(".nb-explorable").all():
                before = explorable.locator(".words").inner_text()
                explorable.locator("input[type=range]:enabled, :checked").first.press("ArrowRight")
                assert explorable.locator(".words").inner_text() != before, name
                moved += 1
    assert requests == [(site / name).as_uri() for name in PAGES]
    assert errors == []
    assert moved == sum(files[name].count(b"function play(") for name in PAGES) > 0
