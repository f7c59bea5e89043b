"""Tallies the shards of a file on an executor, whose workers may be on other machines."""

import os
from collections.abc import Iterator
from concurrent.futures import Executor
from pkgutil import resolve_name
from socket import gethostname
from threading import get_ident
from typing import NamedTuple
from zlib import crc32

from evaluator import __version__
from evaluator.batch.counts import Tally
from evaluator.batch.options import Options
from evaluator.batch.scan import run_to_end
from evaluator.batch.shards import Part, Shard, ShardedFile, shard_size_for
from evaluator.batch.source import BLOCK_SIZE, InputFile, open_source
from evaluator.errors import InputError
from evaluator.kernel import pick_engine
from evaluator.parallel import Progress, no_advance, on_executor
from evaluator.system import read_at, result_of

WorkerId = tuple[str, int, int]  # a host, a process and a thread

# Only the standard library is needed to look this up, so it works on any release.
VERSION = "evaluator:__version__"

_JOBS_AHEAD = 4096  # enough to keep a large cluster busy
_SAMPLE_SIZE = 256


class Stamp(NamedTuple):
    """What a file shows of a shard at a glance. Shards with equal stamps are taken to be equal."""

    file_size: int
    modified_ns: int
    first_bytes: bytes


class Job(NamedTuple):
    """All that a worker is sent. It opens the file for itself."""

    path: str  # absolute, because a worker has its own working folder
    name: str  # as the user gave it, for messages
    shard: Shard
    stamp: Stamp


class JobResult(NamedTuple):
    """What a worker sends back."""

    part: Part | None
    engine: str
    version: str
    worker: WorkerId
    checksum: int | None  # of the shard, if the worker's file has another stamp


def count_on_workers(
    file: InputFile, options: Options, threads: int, executor: Executor, progress: Progress
) -> Tally:
    if file.size is None or file.name is None:
        raise InputError("workers need the path of an uncompressed UTF-8 file", None, file.name)
    check_version(result_of(executor.submit(resolve_name, VERSION)))
    sharded = ShardedFile(file, options, progress)
    run_to_end(sharded.scan_head())
    shards = sharded.shards(shard_size_for(sharded.size, threads))
    path = os.path.join(os.getcwd(), file.name)
    jobs = [Job(path, file.name, shard, _stamp(file, shard)) for shard in shards]
    workers: set[WorkerId] = set()
    engines = {options.engine}

    def parts() -> Iterator[Part | None]:
        results = on_executor(_do_job, jobs, executor, ahead=_JOBS_AHEAD)
        for job, result in zip(jobs, results, strict=True):
            check_version(result.version)
            # A copy of the file, or one that has grown, may still hold the same lines.
            if result.checksum is not None and result.checksum != _checksum(file, job.shard):
                raise _another_file(job, host=result.worker[0])
            workers.add(result.worker)
            engines.add(result.engine)
            sharded.advance(job.shard.stop - job.shard.start)
            yield result.part

    total = sharded.total(shards, parts())
    return total._replace(engine="+".join(sorted(engines)), threads=max(len(workers), 1))


def check_version(theirs: str) -> None:
    if theirs != __version__:
        cause = f"a worker has poker-evaluator {theirs}, and this is {__version__}"
        raise InputError(f"{cause}: install the same version everywhere")


def _do_job(job: Job) -> JobResult:
    """Runs on a worker."""
    host = gethostname()
    shard = job.shard._replace(options=_with_engine_here(job.shard.options, host))
    try:
        with open_source(job.path, None) as file:
            file.name = job.name
            if file.size is None or file.size < shard.file_size:
                raise _another_file(job, host)
            checksum = None if _stamp(file, shard) == job.stamp else _checksum(file, shard)
            part = shard.scan(file, no_advance)
    except OSError as error:
        cause = f"a worker on {host} cannot read {job.path}: {error.strerror}"
        raise InputError(f"{cause}; it must be on shared storage", None, job.name) from None
    return JobResult(
        part, shard.options.engine, __version__, (host, os.getpid(), get_ident()), checksum
    )


def _with_engine_here(options: Options, host: str) -> Options:
    """A worker may have another CPU than the caller's, or no kernel."""
    try:
        engine = pick_engine("auto" if options.engine_is_auto else options.engine)
    except InputError as error:
        raise InputError(f"a worker on {host} failed: {error}") from None
    return options._replace(engine=engine)


def _stamp(file: InputFile, shard: Shard) -> Stamp:
    status = os.fstat(file.stream.fileno())
    first_bytes = read_at(file.stream, _SAMPLE_SIZE, shard.start)
    return Stamp(status.st_size, status.st_mtime_ns, first_bytes)


def _checksum(file: InputFile, shard: Shard) -> int:
    lines = shard.lines_in(file)
    checksum = 0
    for offset in range(lines.start, lines.stop, BLOCK_SIZE):
        block = read_at(file.stream, min(BLOCK_SIZE, lines.stop - offset), offset)
        checksum = crc32(block, checksum)
    return checksum


def _another_file(job: Job, host: str) -> InputError:
    cause = f"a worker on {host} has another file at {job.path}"
    return InputError(f"{cause}: it was changed during the run, or is a stale copy", None, job.name)
