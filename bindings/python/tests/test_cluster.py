import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path

import psutil
import pytest
import shisan
from support import NEEDS_QUIET_MOVES, run

SCRIPTS = Path(sysconfig.get_path("scripts"))
PATIENCE = 240


class Nodes:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        self.option = f"--address={self.address}"

    def are_working(self):
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(self.process.pid).children(recursive=True)
            return any(member.name() == "ray::_run" for member in family)

    def order(self, *lines):
        for line in lines:
            print(line, file=self.process.stdin, flush=True)
            assert self.process.stdout.readline() == "done\n"


@pytest.fixture(scope="module", autouse=True)
def _environment():
    # The paths of Ray's sockets have to be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("RAY_TMPDIR", folder)
            patch.setenv("RAY_AUTH_MODE", "token")
            patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
            patch.setenv("PATH", f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}")
            yield


@pytest.fixture(scope="module")
def nodes(_environment):
    command, pipe = [sys.executable, Path(__file__).with_name("ray_nodes.py")], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        nodes = Nodes(process)
        nodes.order("add", "add")
        yield nodes


def succeed(program, *arguments):
    done = run(program, *arguments)
    assert done.returncode == 0, done.stderr
    return done


@contextmanager
def driver(*arguments):
    """Yields it and a function that waits for a condition, and then kills it."""
    with open("driver.log", "w") as log:
        process = subprocess.Popen([SCRIPTS / "shisan-cluster", *arguments], stdout=log, stderr=log)

    def wait_until(condition):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            is_running = process.poll() is None and time.monotonic() < deadline
            assert is_running, Path("driver.log").read_text()
            time.sleep(0.02)
        return value

    try:
        yield process, wait_until
    finally:
        process.kill()
        process.wait()


def text_of(path):
    with suppress(FileNotFoundError):
        return Path(path).read_text()
    return ""


def run_through_two_kills(nodes, arguments, progress):
    """Kills the nodes, and then the driver, each in mid-run. Returns the progress by then."""
    with driver(*arguments, nodes.option) as (process, wait_until):
        wait_until(progress)
        nodes.order("kill", "add")
        before = progress()
        wait_until(lambda: progress() >= before + 3)
        assert process.poll() is None
    at_kill = progress()
    succeed("shisan-cluster", *arguments, nodes.option)
    return at_kill


def test_generations_give_the_plain_commands_files(nodes):
    arguments = "train --generations 1 --games 200 --nodes 1 --epochs 1 --gate-games 8".split()
    succeed("shisan-cluster", *arguments, "--out=cluster.net", nodes.option)
    succeed("shisan", *arguments, "--out=plain.net")
    ours, plain = (
        {path.name: path.read_bytes() for path in Path(f"{name}.net.generations").iterdir()}
        for name in ["cluster", "plain"]
    )
    assert ours == plain and {"0001.games", "0001.sides", "0001.fresh.json"} <= set(ours)


def test_selfplay_survives_a_node_and_the_driver_byte_for_byte(nodes):
    arguments = "selfplay --games 30 --nodes 500 --rule renju --explore 10 --draw-after 60".split()
    at_kill = run_through_two_kills(
        nodes, [*arguments, "--out=a.jsonl"], lambda: text_of("a.jsonl").count("\n")
    )
    succeed("shisan", *arguments, "--out=b.jsonl")
    assert at_kill < 30 and Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()


def timeless_games(folder):
    """Each game's properties, apart from those that tell of the clock."""
    text = re.sub(r'\\]|"(total|longest)_us":\d+', "", text_of(f"{folder}/games.sgf"))
    text = re.sub(r"(CLOCK|DT|XT)\[.*?]|\d+ms", "", text)
    return sorted([sorted(re.findall(r"\w+\[.*?]", game)) for game in text.splitlines()])


def test_a_match_survives_a_node_and_the_driver_with_the_same_games(nodes, repository):
    # The engine finds its network beside itself, and says where it runs.
    Path("new").mkdir()
    shutil.copy(repository / "nets/shisan.net", "new/own.net")
    Path("new/bot").write_text('#!/bin/sh\npwd >&2\nexec pbrain-shisan --net "${0%/*}/own.net"\n')
    Path("new/bot").chmod(0o755)
    arguments = "match new/bot pbrain-shisan --games 24 --nodes 600 --draw-after 50 --log".split()
    at_kill = run_through_two_kills(
        nodes, [*arguments, "--out=a"], lambda: text_of("a/games.sgf").count("\n")
    )
    plain = succeed("shisan", *arguments, "--out=b", "--json")
    assert at_kill < 24 == len(timeless_games("a")) and timeless_games("a") == timeless_games("b")
    resumed = succeed("shisan", *arguments, "--out=a", "--json")
    assert json.loads(resumed.stdout)["pairs"] == json.loads(plain.stdout)["pairs"]
    logs = "".join(path.read_text() for path in Path("a/logs").iterdir())
    # One process plays all the games of a worker.
    assert 1 <= len(re.findall(rf"! {os.environ['RAY_TMPDIR']}/.*{Path.cwd()}", logs)) <= 5


def test_a_proof_survives_a_node_and_the_driver_and_is_valid(nodes):
    arguments = ["prove", NEEDS_QUIET_MOVES, "--rule=renju", "--for=black", "--proof=a.proof"]
    arguments += ["--json", nodes.option]
    with driver(*arguments, "--nodes=1") as (process, wait_until):
        wait_until(nodes.are_working)
        nodes.order("kill")
        assert process.poll() is None
        nodes.order("add")
        assert process.wait(PATIENCE) == 0
    assert '"unknown"' in text_of("driver.log") and Path("a.proof.progress").exists()
    with driver(*arguments) as (process, wait_until):
        wait_until(nodes.are_working)
    assert not Path("a.proof").exists()
    assert json.loads(succeed("shisan-cluster", *arguments).stdout)["verdict"] == "proven"
    assert succeed("shisan", "verify", "a.proof", "--for=black").stdout.startswith("valid")


def test_a_timed_match_is_scaled_and_watched_and_stops_on_its_decision(nodes):
    bot = "import shisan\nshisan.serve(lambda position: position.legal_moves[0])\n"
    held = f"while not os.path.exists({str(Path('go').absolute())!r}): time.sleep(0.05)\n"
    Path("bot.py").write_text(f"import os, time\n{held}{bot}")
    arguments = ["match", "pbrain-shisan", "python bot.py", "--turn-ms=20000", "--nodes=100"]
    arguments += ["--sprt=0,200", "--out=run", "--watch", "--log", nodes.option]
    with driver(*arguments) as (process, wait_until):
        assert "PB[pbrain-shisan]" in wait_until(lambda: text_of("run/live.sgf"))
        Path("go").touch()
        assert process.wait(PATIENCE) == 0
    results = json.loads(succeed("shisan", "results", "run", "--json").stdout)
    assert results["sprt"]["accepted"] == "H1" and results["played"] < 100
    scale = float(re.findall(r"CLOCK\[(.*?)]", text_of("run/games.sgf"))[0])
    told = int(re.findall(r"timeout_turn (\d+)", text_of("run/logs/1.log"))[0])
    assert told == pytest.approx(20000 * scale, abs=11)


def test_a_slower_worker_gets_more_time():
    # The driver takes over Ctrl-C, so it gets a process of its own.
    spy = "type('Spy', (), {'begin': lambda _, at, job, *rest: print(job.decode())})()"
    script = f"import sys, shisan; shisan._native.run_driver(sys.argv, {spy})"
    arguments = "match pbrain-shisan pbrain-shisan --nodes 10 --tc 10+0.1 --log --out a".split()
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True)
    job = json.loads(next(line for line in done.stdout.splitlines() if line.startswith(b"{")))
    job["body"]["speed"] *= 100
    worker = shisan._native.Worker(json.dumps(job).encode(), "/", False)
    _, log = json.loads(worker.run(b"[0, null]", print))
    clock, increment = map(int, re.findall(r"(?:timeout_match|time_increment) (\d+)", log)[:2])
    assert clock > 10 * 10_000 and clock / increment == pytest.approx(100, rel=0.01)


def test_a_workers_error_is_named(nodes, monkeypatch):
    Path("only-here").symlink_to(SCRIPTS / "pbrain-shisan")
    monkeypatch.setenv("PATH", f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}")
    done = run("shisan-cluster", "match", "pbrain-shisan", "only-here", nodes.option)
    assert done.returncode == 1 and "a worker's only-here is missing" in done.stderr


def test_without_an_address_it_keeps_to_the_loopback_and_leaves_nothing(monkeypatch):
    monkeypatch.delenv("RAY_AUTH_MODE")
    monkeypatch.delenv("RAY_AUTH_TOKEN")
    arguments = "match pbrain-shisan pbrain-shisan --nodes 200 --games 9999 --out run".split()
    with driver(*arguments) as (process, wait_until):
        wait_until(lambda: text_of("run/games.sgf").count("\n") >= 2)
        family, sockets, commands = psutil.Process(process.pid).children(recursive=True), [], ""
        for member in [psutil.Process(process.pid), *family]:
            with suppress(psutil.NoSuchProcess):
                assert member.nice() == psutil.Process().nice()
                sockets += member.net_connections()
                commands += " ".join(member.cmdline())
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 1
    hosts = {ip_address(end.ip) for each in sockets for end in [each.laddr, each.raddr] if end}
    assert {str(getattr(host, "ipv4_mapped", None) or host) for host in hosts} == {"127.0.0.1"}
    assert sum(each.status == psutil.CONN_LISTEN for each in sockets) >= 3
    # That process is the one that reports usage, and asks which cloud it is in.
    assert "gcs_server" in commands and "dashboard.py" not in commands
    assert "interrupted; the same command resumes" in text_of("driver.log")
    assert "CLOCK" not in text_of("run/games.sgf") and len([*shisan.read("run/games.sgf")]) >= 2
    _, left = psutil.wait_procs(family, timeout=30)
    assert all(member.status() == psutil.STATUS_ZOMBIE for member in left)
