"""The page in Korean, with the sentences that come from Rust."""

import re

from playwright.sync_api import expect

BAD_INPUTS = [
    "3\n2 2 2\n2 q\n2 2 2",
    "3\n2 2 2\n2 2 2",
    "2\n1 3\n5 7",
    "40\n2 2",
    "2 2 2\n4 4 4",
    "[[2, 2], [4",
    '{"board": [[2, 2], [4, "x"]]}',
    " ",
]


def english_in(sentence):
    """Its English words, but for quoted text, code and names."""
    own = re.sub(
        r'"[^"]*"|`[^`]*`|--[\w-]+|JSON|Java|Integer|max\(.*\)|\b[UDLR]+(?![a-z])', "", sentence
    )
    return re.findall("[A-Za-z]{2,}", own)


def test_a_message_follows_the_language(visit):
    page = visit(locale="ko-KR")
    expect(page.locator("#status")).to_contain_text("풀었습니다")
    assert "" not in page.locator("[data-text]").all_text_contents()
    page.fill("#text", "2\n2 2\n4")
    expect(page.locator(".failure")).to_contain_text("3번째 줄")
    expect(page.locator(".failure")).to_contain_text("2개 있어야 하는데 1개입니다")
    page.click("#language")
    expect(page.locator(".failure")).to_contain_text("row 2 should have 2 tiles")
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_bad_input_is_explained_wholly_in_korean(visit):
    page = visit(locale="ko-KR")
    for text in BAD_INPUTS:
        page.fill("#text", text)
        page.click("#solve")
        expect(page.locator(".failure")).to_be_visible()
        for sentence in page.locator(".failure p").all_text_contents():
            assert re.search("[가-힣]", sentence) and english_in(sentence) == [], text
        page.fill("#text", "1\n2")
        expect(page.locator(".failure")).to_have_count(0)


def test_a_file_that_is_too_large_is_refused_in_either_language(visit, tmp_path):
    with open(tmp_path / "large.txt", "wb") as file:
        file.truncate(513 << 20)
    page = visit(locale="ko-KR")
    page.set_input_files("#files", tmp_path / "large.txt")
    expect(page.locator(".failure p")).to_contain_text("512 MiB까지의 파일만")
    page.click("#language")
    expect(page.locator(".failure p")).to_contain_text("files of up to 512 MiB")


def test_every_mistake_that_the_suite_shows_is_wholly_korean(visit, command, tmp_path):
    command("suite", "suite")
    boards = [list(map(int, path.read_text().split())) for path in tmp_path.glob("suite/*.in")]
    mistakes = visit().evaluate(
        """async (boards) => {
            const rust = await import("./tilemax.js");
            const blame = (tiles) => [0, 0.5, 1, 2, 4].flatMap(
                (times) => JSON.parse(rust.blame(tiles, 5, times * Math.max(...tiles))).mistakes);
            return boards.flatMap(blame);
        }""",
        [board[1:] for board in boards if board[0] <= 4],
    )
    assert len({mistake["name"] for mistake in mistakes}) >= 15
    texts = [mistake[part] for mistake in mistakes for part in ["description", "departure"]]
    assert {text["ko"] for text in texts if text and english_in(text["ko"])} == set()
