"""The full-screen client: starting, moving about, searching, typing and resting."""

import re
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from . import peers, table
from .lab import Lab, require, run
from .product import Device, Office, offline_with
from .sizes import Depot
from .table import Target, percentile
from .terminal import Answer, Terminal
from .workload import Workload

ENTER, TAB, ESC, BACKSPACE, REVIEW = "\r", "\t", "\x1b", "\x7f", "\x12"
UP, DOWN, LEFT, END, F1 = "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[F", "\x1bOP"
RIGHT, HOME = "\x1b[C", "\x1b[H"
NEXT_LANGUAGE = "\x19"
ARABIC_SHAPE = "[\ufe80-\ufefc]"
JOB_LIST = r"(?s)J-\d+.*\d+ of \d+"
STARTS = 15
TOURS = 3
SEARCHES = ["compressor mill", "j-1999", "zielinski dairy", "nothing such"]
# Two polls fall within it.
IDLE_SECONDS = 62
# The clock may change twice in that time.
CLOCK_BYTES = 100

# What is timed, if anything; its keys; and what then shows. With no pattern, output must settle.
TOUR = [
    ("Job list, a step down", DOWN, r"\b2 of \d+"),
    ("Job", ENTER, "Instructions"),
    ("Report (`r` is held 20 ms)", "r", "Report ·"),
    ("", HOME, "Outcome"),
    ("", "1", "Completed"),
    ("Report, to its end", END, "Review and submit"),
    ("Review", REVIEW, "to settle"),
    ("", ESC, "Review and submit"),
    ("Sign-off", UP * 2 + RIGHT, ""),
    ("", ESC, "Email a copy"),
    ("Parts", UP * 2 + RIGHT, "Add a part"),
    ("", ESC, "Parts used"),
    ("File picker", UP * 3 + RIGHT, "Attach a file"),
    ("", ESC, "Parts used"),
    ("", ESC, "Instructions"),
    ("Messages (`m` is held too)", "m", "Messages ·"),
    ("", ESC, "Instructions"),
    ("Earlier visits (and `h`)", "h", "History ·"),
    ("", ESC, "Instructions"),
    ("Documents (and `b`)", "b", "Documents ·"),
    ("", ESC, "Instructions"),
    ("", ESC, JOB_LIST),
    ("Van stock (and `V`)", "V", "V-0"),
    ("", ESC, JOB_LIST),
    ("Job list, all jobs", LEFT, ""),
    ("Job list, finished jobs", LEFT, "completed"),
    ("Outbox", TAB, "On its way"),
    ("Outbox item", ENTER, "What you sent"),
    ("", ESC, "On its way"),
    ("Contacts", TAB, "Abbott"),
    ("", "/", ""),
    ("Contacts, search", "zielinski", "Zielinski"),
    ("", ENTER, ""),
    ("Hours", TAB, "This week"),
    ("Help", F1, "Keys on this screen"),
]


def opened(lab: Lab, device: Device) -> Terminal:
    terminal = Terminal(lab, device.command)
    terminal.until(JOB_LIST)
    terminal.settled()
    return terminal


def tour(lab: Lab, device: Device) -> dict[str, float]:
    times: dict[str, list[float]] = {}
    for _ in range(TOURS):
        with lab.scope() as inner:
            terminal = opened(inner, device)
            for name, keys, shows in TOUR:
                terminal.send(keys)
                answer = terminal.until(shows) if shows else terminal.settled()
                times.setdefault(name, []).append(answer.milliseconds)
                terminal.settled(0.1)
    return {name: statistics.median(each) for name, each in times.items() if name}


def show_tours(lab: Lab, usual: Device, tenfold: Device) -> None:
    small, large = tour(lab, usual), tour(lab, tenfold)
    rows = [[name, f"{small[name]:.1f}", f"{large[name]:.1f}"] for name in small]
    table.show("Screens, from key to paint", ["Screen", "Usual, ms", "Ten times, ms"], rows)


def start(lab: Lab, devices: dict[str, Device], jobs: Workload) -> Iterator[Target]:
    def ours(device: Device) -> float:
        with lab.scope() as inner:
            return Terminal(inner, device.command).until(JOB_LIST).milliseconds

    def theirs() -> float:
        with lab.scope() as inner:
            began = time.perf_counter()
            rows = inner.start(peers.node(lab, "pouch", mode="list", store=store)).line()
            require(rows == "50", "PouchDB listed no page of jobs")
            return (time.perf_counter() - began) * 1000

    store = lab.folder()
    run(
        *peers.node(lab, "pouch", mode="fill", store=store, workload=peers.workload_file(lab, jobs))
    )
    turns = [(theirs(), *map(ours, devices.values())) for _ in range(STARTS)]
    pouch, *times = map(statistics.median, zip(*turns, strict=True))
    for name, took in zip(devices, times, strict=True):
        figure = f"{took:.1f} ms; PouchDB with 10,000, {pouch:.0f} ms ({pouch / took:.1f}x)"
        yield Target(f"Start to first screen, {name}", figure, "10x", pouch >= 10 * took)


def search(lab: Lab, name: str, device: Device) -> Target:
    """Until the results have stopped changing, with a job changed before each search."""
    times = []
    with lab.scope() as inner:
        terminal = opened(inner, device)
        terminal.send("/").settled()
        for words in SEARCHES:
            device.run(
                "follow-up", "--contact", device.run("contact", "add", "--name=A"), "--title=B"
            )
            terminal.settled()
            times += [terminal.send(key).settled(0.06).milliseconds for key in words]
            terminal.send(BACKSPACE * len(words)).settled()
    figure = f"median {statistics.median(times):.1f} ms, p95 {percentile(times, 0.95):.1f} ms"
    return Target(
        f"A keystroke of a search, {name}", figure, "16 ms", percentile(times, 0.95) <= 16
    )


def type_words(terminal: Terminal, numbers: range, pause: float) -> Iterator[Answer]:
    """No word's beginning is a word on the screen already, so each letter can be seen to arrive."""
    for number in numbers:
        word = f"w{number:04}"
        for length in range(1, len(word) + 1):
            painted = terminal.send(word[length - 1]).until(rf"\b{word[:length]}\b")
            yield Answer(painted.milliseconds, terminal.settled(pause).bytes)
        terminal.send(" ").settled(pause)


def type_arabic(terminal: Terminal, numbers: range, pause: float) -> Iterator[Answer]:
    """Each Arabic word is joined to a Latin one, beside which its letters can be seen to arrive."""
    terminal.send("فحص ").settled(pause)
    for number in numbers:
        code = f"w{number:04}"
        for key in code:
            terminal.send(key).settled(pause)
        for length, letter in enumerate("المضخة", 1):
            yield terminal.send(letter).until(f"{ARABIC_SHAPE}{{{length}}}{code}")
            terminal.settled(pause)
        terminal.send(" ").settled(pause)


def go_to_notes(terminal: Terminal) -> None:
    while not re.search("▌.*Notes, office", terminal.text):
        terminal.send(TAB).settled(0.03)


def key_to_paint(name: str, answers: list[Answer]) -> Target:
    times = [answer.milliseconds for answer in answers]
    worst = percentile(times, 0.99)
    figure = f"median {statistics.median(times):.1f} ms, p99 {worst:.1f} ms"
    return Target(f"Key to paint, {name}", figure, "5 ms", worst <= 5)


def typing(lab: Lab, depot: Depot, device: Device) -> Iterator[Target]:
    """First offline, for the bytes. Then while a file is attached and the outbox goes over 3g."""
    with lab.scope() as inner:
        depot.link.shape("down")
        terminal = opened(inner, device)
        terminal.send("r").until("Report ·")
        go_to_notes(terminal)
        sizes = [answer.bytes for answer in type_words(terminal, range(20), 0.02)]
        terminal.send("\x1b[Z" + RIGHT).until("Attach a file")
        terminal.send(f"\x1b[200~{depot.file['path']}\x1b[201~").settled(0.5)
        depot.link.shape("3g")
        inner.start([*device.command, "sync"])
        terminal.send(ENTER).until("Notes")
        go_to_notes(terminal)
        english = list(type_words(terminal, range(20, 120), 0.008))
        terminal.send(NEXT_LANGUAGE + ENTER).settled()
        arabic = list(type_arabic(terminal, range(120, 200), 0.008))
        terminal.send(NEXT_LANGUAGE).until("Notes")
        require(depot.link.shape("clear")["bytes_up"] > 100_000, "nothing was synced meanwhile")
    yield key_to_paint("during a sync and a 100 MB attach", english)
    yield key_to_paint("in Arabic, during that sync", arabic)
    most = percentile(sizes, 0.95)
    figure = f"median {statistics.median(sizes):.0f}, p95 {most}, most {max(sizes)}"
    yield Target("Bytes written for a typed character", figure, "200", most < 200)


def idle(lab: Lab, jobs: Workload) -> list[Target]:
    work = Workload(synced=jobs.download)
    device, link = offline_with(lab, Office.serving(lab, work), work)
    terminal = opened(lab, device)
    process = Path(f"/proc/{terminal.process.pid}")

    def used() -> tuple[float, int]:
        """Seconds of processor, and bytes written to the disk."""
        threads = (path.read_text().split()[0] for path in process.glob("task/*/schedstat"))
        written = (process / "io").read_text().split("\nwrite_bytes:")[1].split()[0]
        return sum(map(int, threads)) / 1e9, int(written)

    # Past the clearing out that follows a start, and the end of the threads that served it.
    terminal.settled(12)
    link.shape("clear")
    before, _ = used(), terminal.send("")
    time.sleep(IDLE_SECONDS)
    drawn, after, polls = terminal.settled().bytes, used(), link.shape("clear")
    share, written = (after[0] - before[0]) / IDLE_SECONDS, after[1] - before[1]
    each = (polls["bytes_up"] + polls["bytes_down"]) // polls["requests"]
    return [
        Target("Idle: processor", f"{share:.3%} of a core", "0.1%", share < 0.001),
        Target(
            "Idle: written to disk; to the terminal",
            f"{written}; {drawn} bytes",
            "0; the clock's digits",
            written == 0 and drawn <= CLOCK_BYTES,
        ),
        Target("An empty poll, both ways", f"{each} bytes", "1 KB", each < 1000),
    ]
