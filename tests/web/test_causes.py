"""An error names its own cause, and a way on."""

import os
import re

import pytest
from conftest import SMALL
from playwright.sync_api import expect


def test_a_bad_size_is_explained_beside_its_field(visit_anyhow, tmp_path):
    (tmp_path / "flat.txt").write_text("2,2,4,0,77\n")
    page = visit_anyhow(SMALL)
    page.click("#edit")
    page.fill("#grid-size", "33")
    expect(page.locator("#grid-size-error")).to_contain_text("32")
    page.click("summary")
    page.select_option("#format", "flat")
    for size in ["0", "-1", "2.5", "99"]:
        page.fill("#size", size)
        page.set_input_files("#files", tmp_path / "flat.txt")
        expect(page.locator("#size-error")).to_be_in_viewport()
        expect(page.locator("#size-error")).to_contain_text("32")
        expect(page.locator(".failure")).to_have_count(0)
    page.fill("#size", "2")
    page.keyboard.press("Tab")
    expect(page.locator("#status p")).to_be_visible()
    expect(page.locator("#answer")).to_have_text("8")
    expect(page.locator("#size-error")).to_be_empty()


@pytest.mark.parametrize("fate", ["rewritten", "deleted"])
def test_a_folder_and_a_changed_file_are_named_as_such(visit_anyhow, drop, tmp_path, fate):
    page, path = visit_anyhow(), tmp_path / "one.txt"
    path.write_text("1\n4\n")
    drop(page, tmp_path)
    expect(page.locator(".failure p")).to_have_text(re.compile("is a folder|폴더입니다"))
    drop(page, path)
    expect(page.locator("#answer")).to_have_text("4")
    path.write_text("2\n8 8\n0 0\n")
    os.utime(path, (0, 9))
    if fate == "deleted":
        path.unlink()
    page.click("#solve")
    expect(page.locator(".failure p")).to_have_text(re.compile("has changed|바뀌었"))


@pytest.mark.parametrize(
    "text, answers",
    [("1 1\n2 0", ["8", "4"]), (("2 " * 9 + "\n") * 9, ["8", "64"])],
    ids=["exponents", "flat-or-grid"],
)
def test_input_with_two_readings_has_a_button_for_each(visit_anyhow, text, answers):
    for choice, answer in enumerate(answers):
        page = visit_anyhow()
        page.fill("#text", text)
        expect(page.locator(".failure .primary")).to_have_count(2)
        page.locator(".failure .primary").nth(choice).click()
        expect(page.locator("#answer")).to_have_text(answer)
        expect(page.locator(".failure")).to_have_count(0)


@pytest.mark.parametrize(
    "fault, language, words",
    [("loses_device", "en", "The GPU failed"), ("refuses_first_device", "ko", "장치가 끊겼거나")],
)
def test_the_job_after_a_lost_device_gets_a_new_one(
    visit, command, tmp_path, fault, language, words
):
    page = visit(gpu=True, locale=language, **{fault: True})
    command("gen", "--count=3000", "--size=1..8", "-o", "boards.txt")
    page.set_input_files("#files", tmp_path / "boards.txt")
    page.select_option("#backend", "gpu")
    expect(page.locator("#status")).to_contain_text(words)
    page.click("#solve")
    expect(page.locator("#status")).to_contain_text("swiftshader")
    assert not re.search(f"{words}|CPU|JsValue", page.text_content("#status"))


def test_automatic_finishes_on_the_cpu_when_the_device_is_lost(visit, command, save, tmp_path):
    command("gen", "--count=300000", "-o", "boards.txt")
    page = visit(gpu=True, poses_as_card=True, refuses_first_device=True)
    page.set_input_files("#files", tmp_path / "boards.txt")
    expect(page.locator("#status")).to_contain_text("The GPU failed, so the CPU finished the job")
    assert save(page, "#csv").read_text() == command("--moves", "--format=csv", "boards.txt")
