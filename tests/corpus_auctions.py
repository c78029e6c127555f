"""Checks tables of real auctions: python -m tests.corpus_auctions FILE.tsv.gz ...

Each auction must give its stated contract and declarer, and come back the same from PBN to LIN to PBN.
"""

import csv
import gzip
import io
import sys
import time
from itertools import islice

from bridge.auction import Auction
from bridge.formats import read_boards, write_boards

AT_ONCE = 500  # rows to a file


def as_game(number, row):
    """A row as PBN, without the project's writer. The contract is left for the reader to work out."""
    return (
        f'[Board "{number}"]\n[Dealer "{row["dealer"]}"]\n[Vulnerable "{row["vulnerable"]}"]\n'
        f'[Deal "N:{row["north"]} {row["east"]} {row["south"]} {row["west"]}"]\n[Result "{row["tricks"]}"]\n'
        f'[Room "{"Open" if number % 2 else "Closed"}"]\n'
        f'[Auction "{row["dealer"]}"]\n{row["auction"].replace("P", "Pass")}\n\n'
    )


def converted(boards, format):
    write_boards(boards, file := io.StringIO(), format)
    return list(read_boards(io.StringIO(file.getvalue())))


def is_stated(row, contract, passed_out):
    if row["contract"] == "Pass":
        return passed_out and not contract
    return not passed_out and str(contract).upper() == f"{row['contract']}:{row['declarer']}"


def is_right(row, first, last):
    auction, results = Auction(row["auction"], row["dealer"]), first.results
    if len(results) != 1 or (first.deal, results) != (last.deal, last.results):
        return False
    result = results[0]
    return (
        is_stated(row, auction.contract, auction.passed_out)
        and is_stated(row, result.contract, result.passed_out)
        and (result.auction, result.faults) == (auction, ())
        and result.tricks == (None if result.passed_out else int(row["tricks"]))
    )


def verdicts(rows):
    """Whether each row is right."""
    rows = iter(rows)
    while group := list(islice(rows, AT_ONCE)):
        text = "".join(as_game(number, row) for number, row in enumerate(group, 1))
        first = list(read_boards(io.StringIO(text)))
        last = converted(converted(first, "lin"), "pbn")
        yield from (is_right(*each) for each in zip(group, first, last, strict=True))


if __name__ == "__main__":
    start, passed, failed = time.monotonic(), 0, 0
    for path in sys.argv[1:]:
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            for line, is_good in enumerate(verdicts(csv.DictReader(file, delimiter="\t")), 2):
                passed, failed = passed + is_good, failed + (not is_good)
                if not is_good:
                    print(f"{path}, line {line}: wrong")
    print(f"auctions: {passed} passed, {failed} failed, in {time.monotonic() - start:.0f} s")
    sys.exit(bool(failed) or not passed)
