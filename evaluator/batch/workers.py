"""Tallies the shards of a file on an executor, whose workers may be on other machines."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from socket import gethostname
from threading import get_ident
from typing import NamedTuple

from evaluator.batch.counts import Counts
from evaluator.batch.options import Options
from evaluator.batch.scan import run_to_end
from evaluator.batch.shards import Shard, ShardedFile, shard_size_for
from evaluator.batch.source import InputFile, open_source
from evaluator.errors import InputError
from evaluator.parallel import Progress, no_advance, on_executor

WorkerId = tuple[str, int, int]  # a host, a process and a thread

_JOBS_AHEAD = 4096  # enough to keep a large cluster busy


class Job(NamedTuple):
    """All that a worker is sent. It opens the file for itself."""

    path: str  # absolute, because a worker has its own working folder
    name: str  # as the user gave it, for messages
    shard: Shard


def count_on_workers(
    file: InputFile, options: Options, threads: int, executor: Executor, progress: Progress
) -> Counts:
    if file.size is None or file.name is None:
        raise InputError("workers need the path of an uncompressed UTF-8 file", None, file.name)
    sharded = ShardedFile(file, options, progress)
    run_to_end(sharded.scan_head())
    shards = sharded.shards(shard_size_for(sharded.size, threads))
    path = os.path.join(os.getcwd(), file.name)
    jobs = [Job(path, file.name, shard) for shard in shards]
    workers: set[WorkerId] = set()

    def parts() -> Iterator[Counts]:
        results = on_executor(_do_job, jobs, executor, ahead=_JOBS_AHEAD)
        for shard, (counts, worker) in zip(shards, results, strict=True):
            workers.add(worker)
            sharded.advance(shard.stop - shard.start)
            yield counts

    total = sharded.total(parts())
    return total._replace(threads=max(len(workers), 1))


def _do_job(job: Job) -> tuple[Counts, WorkerId]:
    """Runs on a worker."""
    host = gethostname()
    try:
        with open_source(job.path, None) as file:
            file.name = job.name
            counts = job.shard.tally(file, no_advance)
    except OSError as error:
        cause = f"a worker on {host} cannot read {job.path}: {error.strerror}"
        raise InputError(f"{cause}; it must be on shared storage", None, job.name) from None
    return counts, (host, os.getpid(), get_ident())
