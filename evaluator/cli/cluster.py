"""`tally --scheduler`: borrows a Dask cluster's executor."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from threading import Event, Thread

from evaluator.batch.workers import VERSION, check_version
from evaluator.cli.output import say
from evaluator.errors import InputError

TIMEOUT = 10  # seconds to wait for the scheduler, and then for a first worker


@contextmanager
def connected(address: str) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        raise InputError('--scheduler needs Dask: in the clone, pip install ".[cluster]"') from None
    for name in "distributed", "distributed.client":  # their tracebacks would say it all twice
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=TIMEOUT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=TIMEOUT)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        done = Event()
        Thread(target=_watch, args=(client.nthreads, address, done), daemon=True).start()
        try:
            for version in client.run(resolve_name, VERSION).values():
                check_version(version)
            # Not pure: a file may change between runs, so no result may be reused.
            yield client.get_executor(pure=False)
        except CancelledError:
            raise InputError(f"lost the Dask scheduler at {address}") from None
        except (distributed.KilledWorker, RuntimeError, ImportError) as error:
            raise InputError(f"the Dask cluster at {address} failed: {error!r}") from None
        finally:
            done.set()


def _watch(workers: Callable[[], object], address: str, done: Event) -> None:
    """Notes the loss of the last worker. Dask would wait for a new one forever, in silence."""
    had_some = True
    with suppress(OSError, RuntimeError, CancelledError):  # a lost scheduler fails the tally itself
        while not done.wait(TIMEOUT / 10):
            has_some = bool(workers())
            if had_some and not has_some:
                say(f"note: the Dask cluster at {address} has lost every worker: waiting for one")
            had_some = has_some
