"""A real Dask scheduler and two worker processes, on loopback."""

import json
import logging
import os
import queue
import signal
import socket
from concurrent.futures import CancelledError, Executor

import pytest
from conftest import SAMPLE, outcome, refusal

from evaluator import InputError, tally
from evaluator.batch import shards
from evaluator.cli import cluster as connection

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
TEXT = SAMPLE.read_bytes() * 20


def start(workers):
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
    return distributed.LocalCluster(n_workers=workers, threads_per_worker=1, **settings)


@pytest.fixture(scope="module")
def client():
    with start(2) as cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SMALLEST_SHARD", 10_000)
    monkeypatch.setattr(shards, "LARGEST_SHARD", 10_000)


def test_results_and_errors_equal_the_local_ones(cli, write, client):
    for text in TEXT + b"title\n" + TEXT, TEXT + b"As\n" + TEXT + b"2c":
        local = cli(write(text), "-q")
        assert cli("poker.txt", "-q", "--scheduler", client.scheduler.address) == local
    report = cli(write(TEXT), "--format=json", "--scheduler", client.scheduler.address)[1]
    assert json.loads(report)["threads"] == 2


class Meddling(Executor):
    """Does something to the cluster just before one of the jobs is submitted."""

    def __init__(self, client, jobs_before, meddle):
        self.executor, self.left, self.meddle = client.get_executor(pure=False), jobs_before, meddle

    def submit(self, *job):
        if not self.left:
            self.meddle()
        self.left -= 1
        return self.executor.submit(*job)


@pytest.mark.parametrize("tail", [b"", b"As\n"])
def test_a_worker_killed_mid_run(write, client, tail):
    client.wait_for_workers(2)
    path, victim = write(TEXT * 2 + tail), next(iter(client.run(os.getpid).values()))
    executor = Meddling(client, 60, lambda: os.kill(victim, signal.SIGKILL))
    assert outcome(path, executor=executor) == outcome(path)
    assert executor.left < 0


def test_a_file_that_workers_cannot_see(write, client):
    executor = Meddling(client, 0, lambda: os.remove("poker.txt"))
    assert "it must be on shared storage" in refusal(tally, write(TEXT), executor=executor)


def test_no_scheduler_or_no_workers(cli, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        status, out, err = cli(SAMPLE, "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}")
    assert (status, out) == (1, "") and err.startswith("cannot reach a Dask scheduler at 127.0.0.1")
    with start(0) as empty:
        assert "has no workers" in cli(SAMPLE, "--scheduler", empty.scheduler_address)[2]


def test_named_columns_reach_the_workers(cli, write, client):
    rows = [line[15:] + b"," + line[:14] for line in TEXT.splitlines()]
    path = write(b"\n".join([b"villain,hero", *rows]))
    options = "-q", "--columns=hero,villain", "--scheduler", client.scheduler.address
    assert cli(path, *options)[1] == f"{20 * 492}\n"


def test_losing_the_last_worker_is_noted(monkeypatch):
    notes = queue.Queue()
    monkeypatch.setattr(connection, "say", notes.put)
    with start(1) as cluster, connection.connected(cluster.scheduler_address) as executor:
        cluster.scale(0)
        assert "has lost every worker: waiting for one" in notes.get(timeout=30)
        cluster.scale(1)
        assert tally(SAMPLE, executor=executor).wins == (492, 508) and notes.empty()


def test_losing_the_scheduler_is_one_line(client):
    logger = logging.getLogger("distributed.client")
    logger.setLevel(logging.WARNING)  # as Dask sets it when it is imported
    with (
        pytest.raises(InputError, match="lost the Dask scheduler at"),
        connection.connected(client.scheduler.address),
    ):
        assert not logger.isEnabledFor(logging.ERROR)
        raise CancelledError  # as each job does when the scheduler has gone
