"""The server's memory with every lane busy, and how quickly it answers."""

import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from benchmarks.odds import HEAVIEST
from benchmarks.timing import BRIDGEHAND, command, deals_in, seconds

BUSY = "still busy with earlier questions"
DEALS = 50_000  # as lines of text, nearly the limit of an upload once they are encoded


def run(scratch: Path) -> None:
    upload = "\n".join(deals_in(command(BRIDGEHAND, "deal", "-n", DEALS, "--format", "pbn", keep=True)))
    serve = BRIDGEHAND, "serve", "--port", "0", "--no-browser"
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        assert server.stdout
        address = re.findall(r"http://\S+", server.stdout.readline().decode())[0]

        refused: list[bool] = []

        def get(path: str, wanted: str, *, post: bool = False, **fields: str) -> None:
            query = urlencode(fields)
            target, body = (path, query.encode()) if post else (f"{path}?{query}", None)
            with urlopen(address + target, body) as reply:
                text = reply.read().decode()
            assert wanted in text or BUSY in text, path
            refused.append(BUSY in text)

        try:
            time.sleep(8)  # while it gets every method ready
            (every,) = seconds(lambda: get("", "Zar", hand="AKJ52.QT4.A3.K54", all="1"), runs=1)
            table = {"south": "KJ862.Q4.K73.J85", "north": "opens 1NT"}
            (worth,) = seconds(lambda: get("worth", "At IMPs", post=False, **table), runs=3)
            with ThreadPoolExecutor(16) as pool:
                jobs = [pool.submit(get, "odds", "About", condition=HEAVIEST) for _ in range(2)]
                auction = {"condition": "south opens pass", "north": "opens 1NT"}
                jobs += [pool.submit(get, "odds", "%", post=False, **auction) for _ in range(6)]
                form = {"text": upload, "method": "cccc"}
                jobs += [pool.submit(get, "boards", "first 200", post=True, **form) for _ in range(3)]
                jobs += [pool.submit(get, "deal", "Par ", seed=seed, solve="1") for seed in "12"]
                waits = []
                while not all(job.done() for job in jobs):
                    waits += seconds(lambda: get("", "Zar", hand="AKJ52.QT4.A3.K54"), runs=1)
                    time.sleep(1)
                assert [job.result() for job in jobs]
            status = Path(f"/proc/{server.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
        finally:
            server.terminate()
    print(f"         every method, the first time: {every:.2f} s; Worth: {worth:.2f} s")
    print(f"         with every lane full: {peak:.0f} MB, and Count in at most {max(waits):.2f} s")
    print(f"         {sum(refused)} of {len(jobs)} heavy questions were asked to come back")
