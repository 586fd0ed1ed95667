"""Many boards, files and their errors, against the command line."""

import gzip
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

HOSTILE = "=<img src=x onerror=alert(1)>"
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def open_file(page, path, count):
    page.set_input_files("#files", path)
    expect(page.locator("#status")).to_contain_text(f"Solved {count:,} boards")


@pytest.mark.parametrize("depth", ["0", "5", "12", "unlimited"])
def test_the_csv_is_the_commands(visit, command, save, tmp_path, depth):
    command("gen", "--count=200", "--size=1..6", "-o", "boards.txt")
    page = visit()
    page.select_option("#depth", depth)
    open_file(page, tmp_path / "boards.txt", 200)
    expected = command("solve", "--moves", "--format=csv", "-d", depth, "boards.txt")
    assert save(page, "#csv").read_text() == expected


@pytest.mark.parametrize(
    "conditions, words",
    [
        ({}, "on the CPU. This browser offers no WebGPU"),
        ({"gpu": True}, "s on google swiftshader (a software adapter, not a GPU)"),
        ({"gpu": True, "blocks_gpu": True}, "on the CPU. This browser offers no WebGPU"),
        ({"gpu": True, "poses_as_firefox": True}, "s on google swiftshader"),
        ({"gpu": True, "loses_device": True}, "The GPU failed, so the CPU finished the job"),
    ],
)
def test_the_results_are_the_same_whatever_the_gpu_does(
    visit, command, save, tmp_path, conditions, words
):
    command("gen", "--count=3000", "--size=1..8", "-o", "boards.txt")
    page = visit(**conditions)
    open_file(page, tmp_path / "boards.txt", 3000)
    page.select_option("#backend", "gpu")
    expect(page.locator("#results")).to_be_visible()
    expect(page.locator("#status")).to_contain_text(words)
    assert save(page, "#csv").read_text() == command("--moves", "--format=csv", "boards.txt")


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
def test_a_mixed_set_gives_what_its_boards_give_one_at_a_time(
    visit, command, save, tmp_path, backend
):
    # Slices of 1, 2 and 4 boards come first, and the cells of those four add up to a square.
    sizes = [5, 3, 4, 26, 6, 6, 6, 1, 7, 5]
    boards = [command("gen", "--size", size, "--seed", at) for at, size in enumerate(sizes)]
    (tmp_path / "boards.txt").write_text("".join(boards))
    page = visit(gpu=backend == "gpu")
    open_file(page, tmp_path / "boards.txt", len(boards))
    if backend == "gpu":
        page.select_option("#backend", "gpu")
        expect(page.locator("#results")).to_be_visible()
        expect(page.locator("#status")).to_contain_text("s on google swiftshader")
    together = save(page, "#csv").read_text().splitlines()[1:]
    alone = [command("--moves", "--format=csv", stdin=board).splitlines()[1] for board in boards]
    assert [row.split(",")[2:] for row in together] == [row.split(",")[2:] for row in alone]


def test_automatic_tries_a_card_and_leaves_it_if_it_is_slow(visit, command, save, tmp_path):
    command("gen", "--count=300000", "-o", "boards.txt")
    page = visit(gpu=True, poses_as_card=True)
    with page.expect_console_message(lambda message: message.text.isdigit()) as boards_on_gpu:
        open_file(page, tmp_path / "boards.txt", 300_000)
    assert int(boards_on_gpu.value.text) < 150_000
    assert "on the CPU and google swiftshader" in page.locator("#status").inner_text()
    assert save(page, "#csv").read_text() == command("--moves", "--format=csv", "boards.txt")


def test_the_table_and_the_histogram_lead_to_any_board(visit, command):
    text = command("gen", "--count=95", "--format=jsonl")
    answers = [json.loads(line)["answer"] for line in text.splitlines()]
    page = visit()
    page.fill("#text", text)
    labels = [f"{answer}: {answers.count(answer)} board" for answer in sorted(set(answers))]
    expect(page.locator(".bar")).to_have_count(len(labels))
    assert [bar.get_attribute("title").rstrip("s") for bar in page.locator(".bar").all()] == labels
    page.fill("#page", "10")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="95", exact=True).press("Enter")
    expect(page.locator("#name")).to_have_text("board 95")
    expect(page.locator("#answer")).to_have_text(str(answers[94]))
    page.select_option("#depth", "6")
    expect(page.locator("#within")).to_have_text("within 6 moves")
    expect(page.locator("#name")).to_have_text("board 95")
    page.get_by_title("2048:").click()
    expect(page.locator("#rows .badge")).to_have_text(["2048"] * 10)


def test_a_long_paste_joins_the_text_and_a_second_click_loses_nothing(visit, command):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", command("gen", "--count=50000"))
    page.fill("#text", "1\n2\n")
    page.press("#text", "Control+End")
    page.keyboard.press("Control+V")
    expect(page.locator("#status")).to_contain_text("Solved 50,001 boards")
    with page.expect_download() as download:
        page.dblclick("#csv")
    assert len(download.value.path().read_text().splitlines()) == 1 + 50_001
    page.click("#next")
    expect(page.locator("#rows button").first).to_have_text("11")


def test_answer_files_beside_their_inputs_are_passed_over(visit, tmp_path):
    for name, text in [("10.in", "1\n8"), ("10.out", "8"), ("9.in", "1\n4"), ("9.out", "4")]:
        (tmp_path / name).write_text(text)
    page = visit()
    open_file(page, sorted(tmp_path.iterdir()), 2)
    expect(page.locator("#rows .badge")).to_have_text(["4", "8"])
    page.click("#random")
    expect(page.locator("#status")).to_contain_text("Solved 100,000 boards")


def test_dropped_files_are_read_as_the_command_reads_them(visit, command, tmp_path):
    command("gen", "--count=7", "--format=npy", "-o", "boards.npy")
    page = visit()
    for count, content in [
        (7, (tmp_path / "boards.npy").read_bytes()),
        (2, gzip.compress(b"1\r\n2\r\n1\r\n4\r\n")),
        (3, "[[[2]], [[4]], [[8]]]".encode("utf-16")),
    ]:
        page.evaluate(DROP, ["dropped", list(content)])
        expect(page.locator("#status")).to_contain_text(f"Solved {count} boards")
    page.evaluate(DROP, ["dropped", list(b"3,3,4,0,77\n")])
    page.click("summary")
    page.select_option("#format", "flat")
    page.fill("#size", "2")
    page.select_option("#notation", "exponents")
    expect(page.locator("#answer")).to_have_text("32")


@pytest.mark.parametrize(
    "name, text, flag",
    [
        ("set.csv", 'id;note;state\r\n-5;"a;\nb";[[2]]\r\n7;=1;[2 2 4 0]\r\n', "--append"),
        ("set.tsv", "state\tanswer\n[[2]]\t2\n[[4]]\t8\n", "--append=best_"),
        ("set.jsonl", '{"state": [[2]], "x": [1]}\n{"state": [[4]]}\n', "--append"),
    ],
)
def test_records_come_back_as_the_command_appends_to_them(
    visit, command, save, tmp_path, name, text, flag
):
    (tmp_path / name).write_bytes(text.encode())
    page = visit()
    page.set_input_files("#files", tmp_path / name)
    expect(page.locator(".failure")).to_contain_text("Board field")
    page.click("summary")
    page.fill("#board-field", "state")
    page.keyboard.press("Tab")
    expect(page.locator("#status")).to_contain_text("Solved 2 boards")
    command(name, flag, "--moves", "--board=state", "-o", "expected")
    assert save(page, "#records").read_bytes() == (tmp_path / "expected").read_bytes()


def test_an_error_is_shown_at_its_place(visit):
    page = visit()
    page.fill("#text", "2\n2 2\n4 0\n2\n2 2\n4 6\n")
    expect(page.locator(".failure strong")).to_have_text("line 6, column 3 · board 2")
    expect(page.locator(".failure mark")).to_have_text("6")
    page.get_by_text("Show me").click()
    page.keyboard.type("8")
    expect(page.locator("#rows .badge")).to_have_text(["8", "16"])


def test_ids_and_file_names_stay_text(visit, command, save, tmp_path):
    records = [{"id": own, "board": [[2]]} for own in [HOSTILE, -1, '판,"1"']]
    path = tmp_path / f"{HOSTILE}.json"
    path.write_text(json.dumps(records))
    page = visit()
    open_file(page, path, 3)
    expect(page.locator("#rows .name")).to_have_text([HOSTILE, "-1", '판,"1"'])
    expect(page.locator("#names")).to_have_text(path.name)
    expect(page.locator("main img")).to_have_count(0)
    assert save(page, "#csv").read_text() == command("--moves", "--format=csv", path.name)


def test_a_million_boards_are_solved_and_endless_work_can_be_cancelled(visit, command, tmp_path):
    command("gen", "--count=1000000", "-o", "million.txt")
    command("gen", "--count=20000", "--size=20", "-o", "large.txt")
    page = visit()
    open_file(page, tmp_path / "million.txt", 1_000_000)
    expect(page.locator("#pages")).to_have_text("/ 100,000")
    open_file(page, tmp_path / "large.txt", 20_000)
    page.select_option("#depth", "16")
    expect(page.locator("#solve-task progress")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#solve-task")).to_have_text("Cancelled.")
    page.select_option("#depth", "1")
    expect(page.locator("#status")).to_contain_text("Solved 20,000 boards")


def test_the_mistakes_and_the_suite_are_the_commands(visit, command, save, tmp_path):
    page = visit("#board=2,2,2/0,2,0/8,8,8")
    page.fill("#got", "32")
    page.keyboard.press("Enter")
    told = command("explain", "--got=32", stdin="2 2 2\n0 2 0\n8 8 8").split("Consistent with ")[1:]
    expect(page.locator("#blame code")).to_have_text([part.split(":")[0] for part in told])
    expect(page.locator(".departure")).to_have_text([part.splitlines()[1] for part in told])
    expect(page.locator("#blame pre")).to_have_text(
        re.search(r"answer is \d+.\n([\d\s]+)\n", told[-1])[1]
    )
    page.fill("#got", "16")
    page.click("#explain")
    expect(page.locator("#blame")).to_have_text("16 is the right answer.")

    command("suite", "suite")
    with zipfile.ZipFile(save(page, "#suite")) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert zipped == {path.name: path.read_bytes() for path in (tmp_path / "suite").iterdir()}


def test_a_record_is_solved_at_its_own_depth(visit):
    page = visit()
    page.fill("#text", "id,board,depth\na,[2 2 4 0],1\nb,[2 2 4 0],\nc,[2 2 4 0],0\n")
    expect(page.locator("#rows .badge")).to_have_text(["4", "8", "4"])
    page.select_option("#depth", "2")
    expect(page.locator("#rows .badge")).to_have_text(["8", "8", "8"])
