"""Runs a benchmark's tasks in worker processes, and keeps their records in a JSON Lines file."""

import json
from concurrent.futures import ProcessPoolExecutor, as_completed


def read_records(path):
    """The records so far. A line that an interrupted run left unfinished is passed over, and run again."""
    lines = path.read_text(encoding="utf-8").splitlines() if path and path.exists() else []
    records = []
    for line in lines:
        try:
            records.append(json.loads(line))
        except ValueError:
            continue
    return records


def append_records(path, records):
    if path:
        unfinished = path.exists() and path.read_bytes()[-1:] not in (b"", b"\n")
        with path.open("a", encoding="utf-8") as file:
            file.write("\n" * unfinished + "".join(json.dumps(record) + "\n" for record in records))


def results(function, tasks, jobs):
    """The result for each tuple of arguments, as they come."""
    if jobs == 1:
        yield from (function(*task) for task in tasks)
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        yield from (done.result() for done in as_completed([pool.submit(function, *task) for task in tasks]))
    finally:
        pool.shutdown(cancel_futures=True)
