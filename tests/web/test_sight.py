"""What happened can be seen, whatever the width and the language."""

import re

from playwright.sync_api import expect

IS_CUT = "it => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 1"


def test_the_answer_and_the_error_are_in_sight(visit_anyhow):
    page = visit_anyhow()
    page.fill("#text", "1\n4")
    page.click("#solve")
    expect(page.locator("#answer")).to_have_text("4")
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)
    expect(visit_anyhow("#board=2,3/4,0").locator(".failure")).to_be_in_viewport(ratio=0.99)


def test_the_arrows_stay_where_they_are(visit_anyhow):
    page = visit_anyhow("#board=2,4/8,0&depth=5")
    place = "() => document.getElementById('move-L').getBoundingClientRect().y + scrollY"
    places = {page.evaluate(place)}
    for control in ["#share", *[f"#move-{letter}" for letter in "RDLU" * 4]]:
        page.click(control)
        places.add(page.evaluate(place))
    expect(page.locator(".chip")).to_have_count(16)
    assert len({round(it) for it in places}) == 1


def test_show_me_scrolls_to_the_whole_word(visit_anyhow):
    page = visit_anyhow()
    row = " ".join(["1024"] * 20)
    page.fill("#text", "\n".join(["20", *[row] * 10, row[:-4] + "1023", *[row] * 9]))
    page.locator("#text").evaluate("it => it.scrollTo(0, 0)")
    page.click(".failure button")
    expect(page.locator("#text")).to_be_in_viewport(ratio=0.99)
    word, down, across = page.locator("#text").evaluate(
        """it => [it.value.slice(it.selectionStart, it.selectionEnd),
            (it.scrollHeight * 11.5 / 21 - it.scrollTop) / it.clientHeight,
            it.scrollWidth - it.scrollLeft - it.clientWidth]"""
    )
    assert word == "1023" and 0 < down < 1 and across < 12


def test_long_work_shows_its_progress_and_can_be_cancelled(visit_anyhow, command, tmp_path):
    command("gen", "--count=5000", "--size=20", "-o", "large.txt")
    page = visit_anyhow()
    page.select_option("#depth", "16")
    page.set_input_files("#files", tmp_path / "large.txt")
    expect(page.locator("#solve-task .note")).to_have_text(re.compile(r"of 5,000|5,000개 중"))
    page.click("#solve-task button")
    page.select_option("#depth", "10")
    page.click("#suite")
    expect(page.locator("#suite-task .note")).to_have_text(re.compile(r"^[1-9]\d?%"))
    page.click("#suite-task button")
    expect(page.locator("#suite-task")).to_have_text(re.compile("Cancelled|취소했습니다"))


def test_long_names_and_lines_are_whole(visit_anyhow, tmp_path):
    path = tmp_path / ("a_long_name_" * 15 + ".txt")
    path.write_text("16 4 8 2\n4 2 32 2\n64 8 64 16\n32 2 16 4\n\n2 2\n4 0\n")
    page = visit_anyhow()
    page.select_option("#depth", "unlimited")
    page.set_input_files("#files", path)
    expect(page.locator("#rows tr")).to_have_count(2)
    for selector in ["#name", "#line", "#rows .name", "#rows .moves", "html"]:
        assert page.locator(selector).first.evaluate("it => it.scrollWidth <= it.clientWidth")
    assert not any(page.locator(it).evaluate(IS_CUT) for it in ["#name", "#line"])
    assert page.locator("#names").evaluate("it => it.scrollWidth <= it.clientWidth")


def test_the_picture_beside_a_mistake_has_every_column(visit_anyhow):
    rows = [[0] * 11 for _ in range(11)]
    rows[0][1], rows[1][1], rows[1][2], rows[2][1] = 2, 4, 8, 2
    page = visit_anyhow("#board=" + "/".join(",".join(map(str, row)) for row in rows))
    page.fill("#got", "16")
    page.click("#explain")
    page.locator("#blame summary").first.click()
    assert not page.locator("#blame .frame").first.evaluate(IS_CUT)


def test_keys_scroll_a_wide_board(visit_anyhow, command):
    page = visit_anyhow()
    page.fill("#text", command("gen", "--size=32"))
    expect(page.locator("#scroll-hint")).to_be_visible()
    step = page.text_content("#step")
    page.press("#board", "Shift+ArrowRight")
    page.wait_for_function("() => document.getElementById('frame').scrollLeft > 100")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#frame")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    assert page.text_content("#step") == step
