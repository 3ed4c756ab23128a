"""From "the link is back" to "all is confirmed", for jobsheet and the peers on the same work.

A peer's clock starts with its process up and its store open, and stops at its last confirmation.
jobsheet's covers the whole of `jobsheet sync`, from the process's start to its exit.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from . import peers, table
from .lab import Child, Cost, Lab, cost, require, run
from .links import Link, link_to
from .product import Office, Serving, check_arrival, offline_with
from .table import Target
from .waits import side_by_side
from .workload import Generator, Record, Workload

LINKS = ("edge", "3g", "sat")
SHORT_ROUNDS = 3
ODOO = "Odoo behind nginx"


@dataclass(frozen=True)
class Work:
    words: str
    make: Callable[[Generator], Workload]
    links: Sequence[str]
    # How many times as fast as each peer jobsheet is to be.
    targets: dict[str, float]


WORKS = {
    "one": Work("One report", lambda g: g.reports(1), LINKS, {"PouchDB": 2, "RxDB": 1 / 1.05}),
    "day": Work("A day, 30 commands", Generator.day, LINKS, {"PouchDB": 2, "RxDB": 1 / 1.05}),
    "backlog": Work("1,000 reports", lambda g: g.reports(1000), LINKS, {"PouchDB": 2, "RxDB": 1.3}),
    "pull": Work(
        "First pull, 5,000 jobs", lambda g: g.jobs(5000), LINKS, {"PouchDB": 3, "RxDB": 1.2}
    ),
    # These are random bytes, so jobsheet can make no smaller copy and sends just what tus sends.
    "files": Work("6 MB of files", lambda g: g.reports(3, photos=2), ("3g", "flaky"), {"tus": 1}),
}
SHORT = ("one", "day")


@dataclass(frozen=True)
class Runner:
    """A contender on the start line. `check` looks at the server once the race is over."""

    link: Link
    go: Callable[[], Cost]
    check: Callable[[], None]


@dataclass(frozen=True)
class Result:
    cost: Cost
    link: Record
    floor: float


Stage = Callable[[Lab, Workload, str], Runner]


@dataclass
class Results:
    """Each cell's rounds, by work, link and contender."""

    cells: dict[tuple[str, str, str], list[Result]] = field(default_factory=dict)

    def median(self, work: str, link: str, contender: str) -> Result:
        rounds = sorted(self.cells[work, link, contender], key=lambda result: result.cost.seconds)
        return rounds[len(rounds) // 2]


def jobsheet(serving: Serving) -> Stage:
    def stage(lab: Lab, work: Workload, _profile: str) -> Runner:
        server = serving(lab, work)
        device, link = offline_with(lab, server, work)
        go = partial(cost, *device.command, "sync", "--timeout", 240)
        return Runner(link, go, partial(check_arrival, server, device, work))

    return stage


def on_the_line(client: Child) -> Callable[[], Cost]:
    client.line()
    return lambda: Cost(**client.ask("go"))


def pouch(couch: peers.CouchDb, lab: Lab, work: Workload, profile: str) -> Runner:
    database = couch.database(work.synced + work.download)
    batch = 5000 if work.download and profile == "sat" else 1000
    options = {
        "store": lab.folder(),
        "database": database,
        "password": couch.password,
        "batch": batch,
    }
    path = peers.workload_file(lab, work)
    direct = f"http://127.0.0.1:{couch.port}"
    run(*peers.node(lab, "pouch", mode="prepare", origin=direct, workload=path, **options))
    link = link_to(lab, peers.serve(lab, "gzip", port=couch.port)[1])
    total = len(work.upload) + len(work.download)
    go = on_the_line(peers.client(lab, link, "pouch", mode="race", total=total, **options))
    expected = len(work.synced) + total
    return Runner(
        link, go, lambda: require(couch.count(database) == expected, "PouchDB fell short")
    )


def rxdb(lab: Lab, work: Workload, _profile: str) -> Runner:
    path = peers.workload_file(lab, work)
    server, port = peers.serve(lab, "rxdb", workload=path)
    link = link_to(lab, port)
    # It keeps nothing between runs, so it gets in step by a clear link, whose connections then end.
    batch = 5000 if work.download else 1000
    go = on_the_line(peers.client(lab, link, "rxdb", workload=path, batch=batch))
    link.shape("down")
    link.shape("clear")
    expected = len(work.synced) + len(work.upload) + len(work.download)
    return Runner(link, go, lambda: require(server.ask("count") == expected, "RxDB fell short"))


def tus(lab: Lab, work: Workload, _profile: str) -> Runner:
    store, digests = lab.folder(), {photo["sha256"] for photo in work.photos}
    link = link_to(lab, peers.serve(lab, "tus", store=store)[1])
    go = on_the_line(peers.client(lab, link, "tus", photos=work.photos))
    return Runner(
        link, go, lambda: require(digests <= peers.stored_digests(store), "tus fell short")
    )


def floor(lab: Lab, work: Workload, shape: Record) -> float:
    """A round trip to connect, one for TLS, one to ask and hear back, and the smallest payload."""
    kbit = shape["down_kbit"] if work.download else shape["up_kbit"]
    round_trips = 3 if lab.tls else 2
    return float(round_trips * shape["round_trip"] + work.least_bytes / (kbit * 125))


def heat(
    lab: Lab, cells: list[tuple[str, str, str]], stages: dict[str, Stage], round_: int, gap: float
) -> list[Result]:
    """Stages every cell, then starts them `gap` seconds apart, or with no gap one after another."""

    def timed(index: int) -> Result:
        name, profile, _ = cells[index]
        runners[index].link.shape(profile)
        spent, shape = runners[index].go(), runners[index].link.shape(profile)
        return Result(spent, shape, floor(lab, works[name], shape))

    with lab.scope() as inner:
        works = {name: WORKS[name].make(inner.generator(round_)) for name in {c[0] for c in cells}}
        require(all(work.least_bytes for work in works.values()), "there is no work")
        runners = [stages[contender](inner, works[name], link) for name, link, contender in cells]
        starts = [partial(timed, index) for index in range(len(cells))]
        results = side_by_side(starts, gap) if gap else [start() for start in starts]
        for runner in runners:
            runner.check()
        return results


def race(lab: Lab, names: Sequence[str], stages: dict[str, Stage]) -> Results:
    """Cells that wait on the link share the machine. Those that also wait on a core do not."""
    cells = [
        (name, link, contender)
        for name in reversed(names)
        for link in WORKS[name].links
        for contender in stages
        if contender in WORKS[name].targets
        or not any(contender in w.targets for w in WORKS.values())
    ]
    short = [cell for cell in cells if cell[0] in SHORT]
    bulk = [cell for cell in cells if cell[0] in ("backlog", "pull")]
    quick = [cell for cell in bulk if cell[1] == "3g" or cell[2] == ODOO]
    long = [cell for cell in cells if cell not in short + quick]
    heats = [
        *((short, round_, 0.37) for round_ in range(SHORT_ROUNDS)),
        (quick, 0, 0),
        (long, 0, 1),
    ]
    results = Results()
    for entered, round_, gap in heats:
        for cell, result in zip(entered, heat(lab, entered, stages, round_, gap), strict=True):
            results.cells.setdefault(cell, []).append(result)
    return results


def against_peers(lab: Lab, names: Sequence[str]) -> None:
    stages: dict[str, Stage] = {
        "jobsheet": jobsheet(Office.serving),
        "PouchDB": partial(pouch, peers.CouchDb(lab)),
        "RxDB": rxdb,
        "tus": tus,
    }
    results = race(lab, names, stages)
    head = ["Work", "Link", "Floor s", "jobsheet s", "Peer s (times as fast)", "Target", ""]
    rows = [compare(results, name, link) for name in names for link in WORKS[name].links]
    table.show("Seconds until all is confirmed", head, rows)
    traffic(results, names, "jobsheet")
    table.show_targets("Memory", [memory(results, name) for name in names if name != "files"])


def alone(lab: Lab, names: Sequence[str], title: str, serving: Serving) -> None:
    traffic(race(lab, names, {title: jobsheet(serving)}), names, title)


def compare(results: Results, name: str, link: str) -> list[str]:
    ours, targets = results.median(name, link, "jobsheet"), WORKS[name].targets
    seconds = ours.cost.seconds
    theirs = {peer: results.median(name, link, peer).cost.seconds for peer in targets}
    target = "; ".join(f"{times:.2f}x" for times in targets.values())
    met = all(theirs[peer] / seconds >= targets[peer] for peer in targets)
    if name in SHORT:
        target += "; one connection"
        met &= ours.link["connections"] == 1
    elif (name, link) == ("files", "3g"):
        target, met = "floor + 3%", seconds <= ours.floor * 1.03
    rivals = "; ".join(f"{peer} {t:.2f} ({t / seconds:.2f}x)" for peer, t in theirs.items())
    figures = [f"{ours.floor:.2f}", f"{seconds:.2f}", rivals]
    return [WORKS[name].words, link, *figures, target, table.verdict(met)]


def traffic(results: Results, names: Sequence[str], contender: str) -> None:
    def row(name: str, link: str) -> list[object]:
        result = results.median(name, link, contender)
        kilobytes = [f"{result.link[key] / 1000:.1f}" for key in ("bytes_up", "bytes_down")]
        counts = [result.link[key] for key in ("requests", "connections", "cuts")]
        return [WORKS[name].words, link, f"{result.cost.seconds:.2f}", *kilobytes, *counts]

    head = ["Work", "Link", "Seconds", "KB up", "KB down", "Turns", "Connections", "Cuts"]
    rows = [row(name, link) for name in names for link in WORKS[name].links]
    table.show(f"On the link: {contender}", head, rows)


def memory(results: Results, name: str) -> Target:
    ours = max(results.median(name, link, "jobsheet").cost.megabytes for link in LINKS)
    theirs = min(results.median(name, link, "PouchDB").cost.megabytes for link in LINKS)
    figure = f"{ours:.0f} MB; PouchDB {theirs:.0f} MB ({theirs / ours:.1f}x)"
    return Target(f"Peak: {WORKS[name].words.lower()}", figure, "3x", theirs / ours >= 3)
