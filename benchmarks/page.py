"""The server's memory with every queue busy, and how quickly it answers."""

import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

from benchmarks.odds import HEAVIEST
from benchmarks.review import EXAMPLE
from benchmarks.timing import BRIDGEHAND, command, deals_in, seconds

BUSY = "still busy with earlier questions"
DEALS = 50_000  # as lines of text, nearly the limit of an upload once they are encoded
CLASS, MOST_MEGABYTES = 20, 700
PROBLEM = {"south": "KQ9742.3.A86.K52", "dealer": "E", "auction": "3H"}


def run(scratch: Path) -> None:
    upload = "\n".join(deals_in(command(BRIDGEHAND, "deal", "-n", DEALS, "--format", "pbn", keep=True)))
    serve = BRIDGEHAND, "serve", "--port", "0", "--no-browser"
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        assert server.stdout
        address = re.findall(r"http://\S+", server.stdout.readline().decode())[0]

        def get(path: str, wanted: str, *, post: bool = False, **fields: str) -> bool:
            """Whether it was answered, and not asked to come back."""
            query = urlencode(fields)
            target, body = (path, query.encode()) if post else (f"{path}?{query}", None)
            with urlopen(address + target, body) as reply:
                text = reply.read().decode()
            assert wanted in text or BUSY in text, path
            return BUSY not in text

        advise = partial(get, "worth", 'id="advice"', post=False, **PROBLEM)
        count = partial(get, "", "Zar", post=False, hand="AKJ52.QT4.A3.K54")
        match = {"text": EXAMPLE.read_text("utf-8"), "whom": "side:NS"}
        review = partial(get, "review", "The review follows", post=True, **match)

        try:
            with ThreadPoolExecutor(CLASS) as pool:  # a class that asks as soon as the server has started
                early, first_waits = [pool.submit(advise) for _ in range(CLASS)], []
                while not all(each.done() for each in early):
                    first_waits += seconds(count, runs=1)
                    time.sleep(0.5)
            (every,) = seconds(lambda: get("", "Zar", hand="AKJ52.QT4.A3.K54", all="1"), runs=1)
            (advice,) = seconds(advise, runs=1)
            with ThreadPoolExecutor(2 * CLASS) as pool:
                reviews = [pool.submit(review)]
                jobs = [pool.submit(get, "odds", "About", condition=HEAVIEST) for _ in range(2)]
                auction = {"condition": "south opens pass", "north": "opens 1NT"}
                jobs += [pool.submit(get, "odds", "%", post=False, **auction) for _ in range(6)]
                form = {"text": upload, "method": "cccc"}
                jobs += [pool.submit(get, "boards", "first 200", post=True, **form) for _ in range(3)]
                jobs += [pool.submit(get, "deal", "Par ", seed=seed, solve="1") for seed in "12"]
                pupils = []
                for place in range(1, CLASS + 1):
                    pupils.append(pool.submit(advise))
                    if place % 5 == 0:  # so that the heaviest question also meets the files and the solver
                        time.sleep(0.3)
                        jobs.append(pool.submit(get, "odds", "About", condition=HEAVIEST))
                jobs += pupils
                waits = []
                while not all(job.done() for job in jobs):
                    if reviews[-1].done():  # so that one is always running
                        reviews.append(pool.submit(review))
                    waits += seconds(count, runs=1)
                    time.sleep(1)
                answered = sum(each.result() for each in pupils)
                refused = sum(not job.result() for job in jobs)
                beside = sum(each.result() for each in reviews)
            status = Path(f"/proc/{server.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
        finally:
            server.terminate()
    print(f"         Count, while a class asks a new server for advice: at most {max(first_waits):.2f} s")
    print(f"         every method, the first time: {every:.2f} s; advice: {advice:.2f} s")
    print(f"  {'met   ' if answered == CLASS else 'MISSED'} advice for {CLASS} at once: {answered} answered")
    print(
        f"  {'met   ' if peak <= MOST_MEGABYTES else 'MISSED'} every queue busy, with {beside} reviews: "
        f"{peak:.0f} MB of {MOST_MEGABYTES}, and Count in at most {max(waits):.2f} s"
    )
    print(f"         {refused} of {len(jobs)} heavy questions were asked to come back")
