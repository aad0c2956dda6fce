"""A real dask scheduler and worker processes, on this machine's loopback address only."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.jobs.faults import wait_until


class Loopback(ExitStack):
    def __init__(self, folder: Path, protocol="tcp", settings=None):
        super().__init__()
        self._folder, self._protocol = folder, protocol
        self._environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])} | (settings or {})
        card = folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port=0", f"--scheduler-file={card}")
        try:
            wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        except BaseException:
            self.close()
            raise
        self.address = json.loads(card.read_text())["address"]

    def add_worker(self):
        return self._start("dask_worker", self.address, "--nthreads=1", "--no-nanny", "--memory-limit=0")

    def _start(self, module, *arguments):
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                f"distributed.cli.{module}",
                *arguments,
                *local,
                f"--protocol={self._protocol}",
            ],
            cwd=self._folder,
            env=self._environment | {"DASK_TEMPORARY_DIRECTORY": str(self._folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.callback(process.wait)
        self.callback(process.kill)
        return process
