"""The decks, opened from the disk with no network, and worked by real keystrokes."""

import pytest
from browser import chromium, needs_browser
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from nbhelpers import explore
from nbhelpers.commands import lessons
from nbhelpers.commands.export import export
from nbhelpers.commands.export.pages import Link, render_deck
from nbhelpers.exercises import find

pytestmark = needs_browser

SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
SMALLEST_TYPE = 17  # pixels of 1280 × 720, where a slide that fits has 25
# What the hall sees, how large its type is, and by how much it runs off the screen.
LOOK = """() => {
  const slide = document.querySelector("section:not([hidden])");
  const box = slide.getBoundingClientRect();
  const scale = box.width / slide.offsetWidth;
  const over = Math.max(-box.left, -box.top, box.left + slide.scrollWidth * scale - innerWidth,
    box.top + slide.scrollHeight * scale - document.querySelector("footer").offsetTop);
  const type = 25 * slide.style.getPropertyValue("--fit");
  const pictures = [...slide.querySelectorAll("img, .nb-explorable")]
    .filter((picture) => getComputedStyle(picture).visibility === "visible").length;
  const text = slide.innerText, end = slide.matches(".end");
  return { text, pictures, end, address: location.hash, over, type };
}"""


def cell(kind, source, tag=None, output=None):
    metadata = {"slideshow": {"slide_type": kind}, "tags": [tag] * bool(tag)}
    if output is None:
        return new_markdown_cell(source, metadata=metadata)
    return new_code_cell(source, metadata=metadata, outputs=[new_output("display_data", output)])


SMALL = [
    cell("slide", "# Small\n\nPredict."),
    cell("", "6 * 7", "answer", {"text/plain": "forty-two"}),
    cell("skip", "A note for the speaker."),
    cell("", "So it is.", "answer"),
    cell("slide", "Press Shift + Enter.", "notebook-only"),
    cell("", "explore.screening()", "explorable", explore.screening()._repr_mimebundle_()),
    cell("slide", "## Quiz\n\nWhich?\n\n(a) one &emsp; (b) two &emsp; (c) three"),
    cell("", 'check("transpose_quiz", "?")', "quiz", {}),
    cell("slide", "tall\n\n" * 60),
    cell("slide", f"$${'x+' * 120}x$$\n\n```\n{'wide ' * 80}\n```"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks") / "memory stick 講義"
    export(folder)
    decks = [Link("small.html", "Small"), Link("second.html", "Second")]
    second = [cell("slide", "# Second"), cell("skip", "The second's note.")]
    for deck, cells in zip(decks, [SMALL, second], strict=True):
        html = render_deck(new_notebook(cells=cells), deck, decks)
        (folder / deck.name).write_bytes(html)
    return folder


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser, site):
    page, errors = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((site / "small.html").as_uri())
    yield page
    page.context.close()
    assert errors == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate(LOOK)


def walk(page):
    """Each view, from here to the end, by Page Down."""
    views = [press(page)]
    while not views[-1]["end"]:
        views.append(press(page, "PageDown"))
        assert views[-1] != views[-2], "a press showed nothing new"
    return views


@pytest.mark.parametrize("number", range(len(lessons.lesson_paths())))
def test_page_down_walks_each_lesson_and_every_slide_fits_legibly(page, site, number):
    page.goto((site / f"{lessons.lesson_paths()[number].stem}.html").as_uri())
    if not page.get_by_role("link", name="Slides", exact=True).count():
        assert "workshop" in page.url or "project" in page.url
        return
    width, height = SCREENS[number % len(SCREENS)]
    page.set_viewport_size({"width": width, "height": height})
    page.get_by_role("link", name="Slides", exact=True).click()
    page.wait_for_load_state()
    views = walk(page)
    assert [view["address"] for view in views if view["over"] > 1] == []
    assert {v["address"]: v["text"][:40] for v in views if v["type"] < SMALLEST_TYPE} == {}


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_what_is_too_big_shrinks_and_stays_on_the_screen(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.reload()
    views = walk(page)
    assert max(view["over"] for view in views) <= 1
    assert [view["address"] for view in views if view["type"] < SMALLEST_TYPE] == ["#4", "#5"]


@pytest.mark.parametrize(
    ("on", "back"),
    [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"), ("Space", "Shift+Space")],
)
def test_an_answer_is_the_next_step_and_the_steps_go_back_too(page, on, back):
    views = [press(page), *(press(page, on) for _ in range(3))]
    texts = [" ".join(view["text"].split()) for view in views]
    question = "Small Predict. 6 * 7"
    assert texts == [question, f"{question} forty-two", f"{question} forty-two So it is.", ""]
    assert [press(page, back) for _ in range(4)] == [*views[2::-1], views[0]]


def test_a_touched_explorable_moves_but_keeps_no_key_from_the_clicker(page):
    for key in "PageDown", "ArrowRight", "Space":
        page.goto(page.url.split("#")[0] + "#2")
        slider = page.get_by_role("slider").first
        slider.click(position={"x": 3, "y": 16})
        expect(page.locator(".words")).to_contain_text("5 are ill")
        assert press(page, key)["address"] == "#3"
    press(page, "PageUp")
    while not slider.evaluate("(slider) => slider.matches(':focus')"):
        press(page, "Tab")
    assert press(page, "ArrowRight")["address"] == "#2"
    expect(slider).to_have_value("1")
    assert press(page, "PageDown")["address"] == "#3"


def test_a_choice_shows_its_own_explanation_and_the_next_step_is_the_right_one(page):
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("link", name="Quiz").click()
    page.get_by_text("(a) one").click()
    wrong = next(each for each in find("transpose_quiz").mistakes if each.like[0] == "a")
    assert wrong.says.replace("`", "") in press(page)["text"]
    shown = press(page, "Space")["text"]
    assert "✓ Right" in shown and "✗" not in shown
    assert press(page, "Space")["address"] == "#4"


def test_a_clickers_other_buttons_blank_the_screen_and_fill_it(page):
    before, picture = press(page), page.screenshot()
    for key in "b", ".":
        press(page, key)
        assert page.screenshot() != picture
        assert press(page, "PageDown") == before and page.screenshot() == picture
    press(page, "F5")
    page.wait_for_function("document.fullscreenElement")
    assert "forty-two" in press(page, "PageDown")["text"]


@pytest.mark.parametrize(("given", "reached"), [("3", "3"), ("Quiz", "3"), ("99", "6"), ("%", "1")])
def test_each_slide_has_an_address_and_a_number(page, given, reached):
    page.goto(f"{page.url.split('#')[0]}#{given}")
    page.reload()
    expect(page.get_by_label("Slide", exact=True)).to_have_text(f"{reached} / 6")


def test_the_notes_have_their_own_window_which_steers_and_follows_into_the_next_lesson(page):
    with page.expect_popup() as popup:
        press(page, "n")
    notes = popup.value
    expect(notes.get_by_label("Speaker's notes")).to_contain_text("A note for the speaker.")
    assert "for the speaker" not in page.locator("body").inner_text()
    notes.keyboard.press("PageDown")
    expect(page.get_by_text("forty-two")).to_be_visible()
    page.keyboard.press("End")
    page.keyboard.press("PageDown")
    expect(notes.get_by_label("Speaker's notes")).to_contain_text("The second's note.")
