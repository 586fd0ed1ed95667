"""One board: its answer, its moves, editing, links, and the page's settings."""

import re
from pathlib import Path

import pytest
from conftest import PHONE, SMALL
from playwright.sync_api import expect


def tiles(page):
    """The tiles that are drawn, as `value@row,column`."""
    return sorted(
        page.locator("#board .tile:not([data-tile='0'], .spent)").evaluate_all(
            """all => all.map(tile => `${tile.textContent}@${
                ["row", "column"].map(name => tile.style.getPropertyValue("--" + name))}`)"""
        )
    )


def test_it_opens_on_a_solved_example_and_plays_its_line(visit):
    page = visit()
    expect(page.locator("#answer")).to_have_text("2048")
    expect(page.locator("#status")).to_contain_text("offers no WebGPU")
    page.click("#play")
    expect(page.locator("#step")).to_have_text("Move 5 of 5 · largest 2048")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")


def test_no_imported_module_awaits_at_its_top_level():
    """Safari fails to start if two modules that load together import such a one."""
    scripts = (Path(__file__).parents[2] / "target/web").glob("*.js")
    awaits = re.compile(r"^(try \{\n +|(export )?const .*)?await ", re.MULTILINE)
    assert [path.name for path in scripts if awaits.search(path.read_text())] == ["main.js"]


def test_the_best_line_goes_forward_and_back(visit):
    page = visit(SMALL)
    states = [["2@1,1", "2@1,2", "4@2,1"], ["4@1,1", "4@2,1"], ["8@1,1"]]
    for button, state in [
        ("forward", 1),
        ("forward", 2),
        ("forward", 2),
        ("back", 1),
        ("start", 0),
    ]:
        page.click(f"#{button}")
        assert tiles(page) == states[state]


def test_the_arrows_show_what_each_move_leads_to(visit):
    page = visit("#board=2,2/4,0&depth=2")
    values = page.locator(".controls small")
    expect(values).to_have_text(["8", "–", "4", "8"])
    expect(page.locator(".controls .best")).to_have_count(2)
    page.click("#move-L")
    expect(values).to_have_text(["–", "8", "8", "4"])
    page.click("#move-U")
    expect(values).to_have_text([""] * 4)


def test_keys_buttons_and_swipes_make_ones_own_moves_and_a_mouse_does_not(visit):
    page = visit(SMALL, has_touch=True)
    page.keyboard.press("ArrowUp")
    expect(page.locator("#step")).to_contain_text("Move 0 of 2")
    page.keyboard.press("ArrowRight")
    assert tiles(page) == ["4@1,2", "4@2,2"]
    page.click("#move-D")
    assert tiles(page) == ["8@2,2"]
    place = {"source_position": {"x": 150, "y": 50}, "target_position": {"x": 50, "y": 60}}
    page.drag_and_drop("#board", "#board", **place)
    assert tiles(page) == ["8@2,2"]
    box, screen = page.locator("#board").bounding_box(), page.context.new_cdp_session(page)
    for kind, across in [("touchStart", [150]), ("touchMove", [50]), ("touchEnd", [])]:
        points = [{"x": box["x"] + x, "y": box["y"] + 50} for x in across]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(page.locator("#step")).to_contain_text("Move 3 of 3")
    assert tiles(page) == ["8@2,1"]
    expect(page.locator("#line-name")).to_have_text("Your line")
    page.click("#best")
    expect(page.locator("#line")).to_have_text("←Left↑Up")


@pytest.mark.parametrize("motion, moves", [("no-preference", True), ("reduce", False)])
def test_tiles_slide_unless_motion_is_reduced(visit, motion, moves):
    page = visit(SMALL, reduced_motion=motion)
    playing = page.evaluate(
        "(document.getElementById('forward').click(), document.getElementById('board')"
        ".getAnimations({subtree: true}).map(each => each.animationName))"
    )
    assert set(playing) == ({"slide", "linger", "merge"} if moves else set())


def test_a_link_keeps_the_board_and_the_depth(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.select_option("#depth", "unlimited")
    page.fill("#text", "16 4 8 2\n4 2 32 2\n64 8 64 16\n32 2 16 4")
    expect(page.locator("#step")).to_contain_text("Move 0 of 22")
    page.click("#share")
    expect(page.locator("#shared")).to_have_text("Link copied.")
    linked = visit("#" + page.evaluate("navigator.clipboard.readText()").split("#")[1])
    expect(linked.locator("#answer")).to_have_text("256")
    assert tiles(linked) == tiles(page)
    expect(visit("#board=2,<b>/4,0").locator(".failure")).to_contain_text("<b>")


def test_it_follows_the_dark_setting(visit):
    def red(scheme):
        colour = visit(color_scheme=scheme).evaluate("getComputedStyle(document.body).background")
        return int(colour.removeprefix("rgb(").split(",")[0])

    assert red("dark") < 50 and red("light") > 200


@pytest.mark.parametrize("screen", [{}, PHONE])
def test_a_large_board_is_readable_and_the_page_fits_the_screen(visit, command, screen):
    page = visit(**screen)
    page.fill("#text", command("gen", "--size=20", "--count=30", "--tiles=2..32768"))
    expect(page.locator("#rows tr")).to_have_count(10)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    drawn = page.locator("#board .tile").evaluate_all(
        "all => all.map(tile => [parseFloat(getComputedStyle(tile).fontSize),"
        "tile.scrollWidth - tile.clientWidth])"
    )
    assert len(drawn) > 400 and all(size >= 10 and spill == 0 for size, spill in drawn)


def test_a_board_scrolls_only_while_it_is_too_wide(visit, command):
    page = visit()
    page.fill("#text", command("gen", "--size=20"))
    for width, touch in [(360, "auto"), (800, "pinch-zoom")]:
        page.set_viewport_size({"width": width, "height": 700})
        expect(page.locator("#board")).to_have_css("touch-action", touch)
        expect(page.locator("#scroll-hint")).to_be_visible(visible=width == 360)
