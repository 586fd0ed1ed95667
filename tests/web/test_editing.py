"""Editing on the grid loses nothing, and nothing speaks of a board that is out of date."""

import pytest
from playwright.sync_api import expect

SMALL = "#board=2,2/4,0&depth=5"


def edit(page, row, column, value):
    if not page.locator("#editor").is_visible():
        page.click("#edit")
    cell = page.get_by_label(f"Row {row}, column {column}", exact=True)
    cell.fill(value)
    return cell


def test_a_bad_cell_is_marked_and_stays_in_sight(visit):
    page = visit(SMALL)
    cell = edit(page, 2, 2, "7")
    expect(cell).to_have_attribute("aria-invalid", "true")
    page.click("#edit")
    expect(cell).to_be_visible()
    cell.fill("8")
    expect(page.locator("#answer")).to_have_text("16")
    expect(page.locator(".failure")).to_have_count(0)
    assert "#" not in page.url


def test_a_board_that_shrinks_and_grows_keeps_its_cells(visit):
    page = visit(SMALL)
    page.click("#edit")
    page.press("#grid-size", "ArrowDown")
    expect(page.locator("#text")).to_have_value("1\n2\n")
    page.fill("#grid-size", "3")
    page.keyboard.press("Tab")
    expect(page.locator("#text")).to_have_value("3\n2 2 0\n4 0 0\n0 0 0\n")


@pytest.mark.parametrize(
    "text", ['{"id": "mine", "board": [[2, 2], [4, 0]]}', "2 2\n4 0\n\n8 8\n0 0"]
)
def test_an_edit_spares_other_text_and_outlives_a_change_of_depth(visit, text):
    page = visit()
    page.fill("#text", text)
    expect(page.locator("#answer")).to_have_text("8")
    edit(page, 2, 2, "512")
    page.select_option("#depth", "10")
    expect(page.locator("#within")).to_have_text("within 10 moves")
    expect(page.locator("#status")).to_contain_text("Solved")
    expect(page.locator("#answer")).to_have_text("512")
    expect(page.locator("#name")).to_have_text("edited copy")
    expect(page.locator("#text")).to_have_value(text)


def test_the_last_board_cannot_be_used_once_the_text_is_bad(visit):
    page = visit()
    page.fill("#text", "2\n2 3\n4 0")
    expect(page.locator(".failure")).to_be_visible()
    for control in ["#edit", "#share", "#explain"]:
        expect(page.locator(control)).to_be_disabled()
