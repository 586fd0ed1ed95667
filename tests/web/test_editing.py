"""Nothing that was entered is lost or changed, and nothing speaks of a board that is out of date."""

import pytest
from conftest import SMALL
from playwright.sync_api import expect


def edit(page, row, column, value):
    if not page.locator("#editor").is_visible():
        page.click("#edit")
    size = int(page.input_value("#grid-size"))
    cell = page.locator("#grid input").nth((row - 1) * size + column - 1)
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
    assert page.evaluate("location.hash") == "#board=2,2/4,8&depth=5"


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


CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.click("#text")
    page.keyboard.press("Control+End")
    page.keyboard.press("Control+V")


def test_a_pasted_board_replaces_only_the_untouched_example(visit_anyhow):
    page = visit_anyhow(**CLIPBOARD)
    paste(page, "1\n4\n")
    expect(page.locator("#text")).to_have_value("1\n4\n")
    paste(page, "1\n8\n")
    expect(page.locator("#rows .badge")).to_have_text(["4", "8"])


def test_the_address_has_each_edit_at_once_and_a_reload_keeps_it(visit_anyhow):
    page = visit_anyhow("?lang=ko", **CLIPBOARD)
    # All in one task, so that no timer runs in between.
    change = """([selector, value]) => {
        const field = document.querySelector(selector);
        field.value = value;
        field.dispatchEvent(new Event("input"));
        document.getElementById("share").click();
        return location.hash;
    }"""
    for selector, value, link in [
        ("#text", "2 2\n4 0", "#board=2,2/4,0&depth=5"),
        ("#grid input", "512", "#board=512,2/4,0&depth=5"),
    ]:
        if selector != "#text":
            page.click("#edit")
        assert page.evaluate(change, [selector, value]) == link
        copied = page.url.split("?")[0] + link
        page.wait_for_function(
            "async it => await navigator.clipboard.readText() === it", arg=copied
        )
    page.reload()
    expect(page.locator("#answer")).to_have_text("512")


def test_the_chosen_language_outlives_a_reload_but_stays_out_of_the_address(visit):
    page = visit("?lang=en" + SMALL)
    page.click("#language")
    assert page.evaluate("location.search + location.hash") == SMALL
    page.reload()
    expect(page.locator("#status")).to_contain_text("풀었습니다")


def test_a_copy_leads_back_to_its_list_and_keeps_the_options(visit_anyhow):
    page = visit_anyhow()
    page.click("summary")
    page.select_option("#notation", "exponents")
    page.fill("#text", "id,board,depth\na,[1 1 2 0],1\nb,[3 3 0 0],2\n")
    page.get_by_role("button", name="2", exact=True).click()
    edit(page, 2, 2, "512")
    assert page.evaluate("location.hash") == "#board=8,8/0,512&depth=2"
    page.reload()
    expect(page.locator("#answer")).to_have_text("512")
    expect(page.locator("#rows .badge")).to_have_text(["4", "16"])
    page.click("#original")
    expect(page.locator("#answer")).to_have_text("16")
    expect(page.locator("#name")).to_have_text("b")
    expect(page.locator("#notation")).to_have_value("exponents")


def test_a_copy_leads_back_to_a_file_of_one_board(visit_anyhow, tmp_path):
    (tmp_path / "one.txt").write_text("1\n4\n")
    page = visit_anyhow()
    page.set_input_files("#files", tmp_path / "one.txt")
    expect(page.locator("#answer")).to_have_text("4")
    edit(page, 1, 1, "8")
    expect(page.locator("#answer")).to_have_text("8")
    page.click("#original")
    expect(page.locator("#answer")).to_have_text("4")


def test_a_link_to_the_board_of_a_file_keeps_the_text_under_it(visit_anyhow, tmp_path):
    (tmp_path / "one.txt").write_text("1\n4\n")
    page = visit_anyhow(**CLIPBOARD)
    page.fill("#text", "8 8\n0 0")
    expect(page.locator("#answer")).to_have_text("16")
    page.set_input_files("#files", tmp_path / "one.txt")
    expect(page.locator("#answer")).to_have_text("4")
    page.click("#share")
    page.wait_for_function("() => location.hash === '#board=4&depth=5'")
    page.reload()
    expect(page.locator("#answer")).to_have_text("4")
    expect(page.locator("#text")).to_have_value("8 8\n0 0")
    page.click("#original")
    expect(page.locator("#answer")).to_have_text("16")


def test_options_that_served_one_file_do_not_reach_the_next(visit_anyhow, tmp_path):
    (tmp_path / "flat.txt").write_text("2 2 0 0\n4 4 0 0\n8 8 0 0\n0 0 0 2\n")
    (tmp_path / "judge.txt").write_text("1\n64\n")
    page = visit_anyhow()
    page.click("summary")
    page.select_option("#format", "flat")
    page.set_input_files("#files", tmp_path / "flat.txt")
    expect(page.locator("#rows .badge")).to_have_text(["4", "8", "16", "2"])
    expect(page.locator("#options-set")).to_have_text("flat")
    page.set_input_files("#files", tmp_path / "judge.txt")
    expect(page.locator("#answer")).to_have_text("64")
    expect(page.locator("#format")).to_have_value("auto")


def test_the_loading_page_is_disabled_but_keeps_a_dropped_file(visit_anyhow, drop, tmp_path):
    (tmp_path / "one.txt").write_text("1\n4\n")
    held = []
    page = visit_anyhow(holds_solver=lambda route: held.append(route))
    while not held:
        page.wait_for_timeout(20)
    expect(page.locator("#loading")).to_be_in_viewport()
    expect(page.locator("main :is(button, input, select, textarea):enabled")).to_have_count(0)
    assert page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([], "a"));
        const settings = {dataTransfer, bubbles: true, cancelable: true};
        return !document.body.dispatchEvent(new DragEvent("dragenter", settings));
    }""")
    drop(page, tmp_path / "one.txt")
    held[0].continue_()
    expect(page.locator("#answer")).to_have_text("4")
    expect(page.locator("#loading")).to_be_hidden()


def test_settings_still_reach_a_board_that_was_edited(visit):
    page = visit("#board=2,2/4,0&depth=10")
    edit(page, 2, 2, "3")
    page.click("#solve")
    expect(page.locator("#solve-task .failure")).to_be_visible()
    edit(page, 2, 2, "8")
    expect(page.locator(".failure")).to_have_count(0)
    page.select_option("#depth", "stated")
    expect(page.locator("#within")).to_have_text("within 5 moves")
    page.click("summary")
    page.select_option("#notation", "exponents")
    expect(page.locator("#answer")).to_have_text("256")


def test_reading_options_stay_with_their_own_input(visit, tmp_path):
    (tmp_path / "bad.txt").write_text("2 2 4 4\n2 2 2 3\n")
    (tmp_path / "good.txt").write_text("1\n8\n")
    page = visit()
    page.fill("#text", "1 1\n3 0")
    page.click(".failure .primary")
    expect(page.locator("#answer")).to_have_text("8")
    page.set_input_files("#files", tmp_path / "bad.txt")
    page.click("summary")
    page.select_option("#format", "flat")
    for name, options in [("bad.txt", "flat"), ("good.txt", "")]:
        page.set_input_files("#files", tmp_path / name)
        expect(page.locator("#options-set")).to_have_text(options)
    page.click("#to-text")
    expect(page.locator("#options-set")).to_have_text("exponents")
    expect(page.locator("#status p")).to_be_visible()
    page.click("#random")
    page.reload()
    expect(page.locator("#answer")).to_have_text("8")
    page.fill("#text", "1\n16")
    expect(page.locator("#answer")).to_have_text("16")


def test_back_leaves_a_link(visit):
    page = visit()
    page.goto(page.url + SMALL)
    expect(page.locator("#answer")).to_have_text("8")
    page.go_back()
    expect(page.locator("#answer")).to_have_text("2048")


def test_a_bad_cell_is_not_scrolled_away_from(visit_anyhow):
    page = visit_anyhow(reduced_motion="reduce")
    page.click("#edit")
    page.fill("#grid-size", "32")
    cell = edit(page, 1, 1, "12")
    expect(page.locator(".failure")).to_be_visible()
    expect(cell).to_be_in_viewport()
