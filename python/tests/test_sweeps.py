"""Sweeps, from Python."""

import csv
import itertools
from collections import Counter
from pathlib import Path

import pytest

import upstar

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def histogram(report):
    return {bar["measure"]: bar["count"] for bar in report.histogram}


def test_a_sweep_counts_what_a_loop_does():
    boards = ("".join(cells) for cells in itertools.product(".xo", repeat=5))
    outcomes = Counter(upstar.clobber(board).outcome() for board in boards)
    assert histogram(upstar.sweep("clobber", size=5, measure="outcome")) == outcomes


def test_every_family(tmp_path):
    (tmp_path / "lines").write_text("nim(1,2)\n\nnim(3)\n")
    assert histogram(upstar.sweep(file=tmp_path / "lines", measure="grundy")) == {"3": 2}
    assert upstar.sweep("snort", graphs=EXAMPLES / "four.g6", measure="temperature").max == "3"
    assert upstar.sweep(octal=1, measure="period(g,100)", where='g == "0.3"').max == "2"
    assert upstar.sweep("cram", size=(3, 3), sample=7, seed=1).positions == 7


def test_shards_merge_into_the_whole(tmp_path):
    job = {"size": (2, 4), "measure": "temperature"}
    whole = upstar.sweep("domineering", **job, out=tmp_path / "whole.csv")
    for part in range(2):
        upstar.sweep("domineering", **job, shard=(part, 2), checkpoint=tmp_path, keep_rows=True)
    merged = upstar.merge_shards(tmp_path, out=tmp_path / "merged.csv")
    assert merged.to_dict() == whole.to_dict()
    rows = (tmp_path / "merged.csv").read_text()
    assert rows == (tmp_path / "whole.csv").read_text()
    assert sum(int(row["count"]) for row in csv.DictReader(rows.splitlines())) == 256


def test_limits_and_mistakes(tmp_path):
    with pytest.raises(upstar.OutOfTime):
        upstar.sweep("domineering", size=(6, 7), timeout=0.2)
    for wrong in [{}, {"octal": 1}, {"size": 2, "octal": 1}, {"size": 2, "shard": (0, 2)}]:
        with pytest.raises(TypeError):
            upstar.sweep("cram", **wrong)
    for wrong in [{"out": "rows.xls"}, {"shard": (2, 2), "checkpoint": tmp_path}]:
        with pytest.raises(upstar.InputError):
            upstar.sweep("domineering", size=(6, 7), **wrong)


def test_generated_families_and_searches():
    hot = {"measure": "temperature", "where": "temperature(g) > 1", "first": True}
    (first,) = upstar.sweep("domineering", regions=9, **hot).witnesses
    assert first == {"measure": "5/4", "position": 'domineering("...|...")'}
    pairs = upstar.sweep(over=["a in 1..3", "b in a..3"], measure="a + b", witnesses=True)
    assert [it["measure"] for it in pairs.witnesses] == list("23456")
    assert upstar.sweep("snort", vertices=4, climb=20, seed=1).positions == 20
    assert upstar.sweep("cram", size=(3, 3), climb=20, measure="grundy").positions == 20
    assert upstar.sweep("col", graphs=EXAMPLES / "four.g6", symbols=".l").positions == 96
    for wrong in [{"vertices": 4}, {"regions": 4, "climb": 9}, {"size": 2, "first": True}]:
        with pytest.raises(TypeError):
            upstar.sweep("cram", **wrong)
