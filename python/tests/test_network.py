"""A cluster over a link with delay, which is then cut."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

UNSHARE = ["unshare", "--map-root-user", "--net"]


def has_namespaces():
    if not (shutil.which("unshare") and shutil.which("ip") and os.access("/dev/net/tun", os.W_OK)):
        return False
    return subprocess.run([*UNSHARE, "true"], capture_output=True, check=False).returncode == 0


def cluster(folder, cut, arguments):
    script = Path(__file__).with_name("two_networks.py")
    command = [*UNSHARE, sys.executable, script, "0.005", cut, folder / "hosts", *arguments]
    return json.loads(subprocess.run(command, capture_output=True, check=True, timeout=300).stdout)


@pytest.mark.skipif(not has_namespaces(), reason="it needs Linux's network namespaces and tunnels")
def test_a_cut_link_stops_the_cluster_and_it_goes_on_from_its_checkpoint(tmp_path):
    solve = ["solve", "connect_four(4,5)", "--json", "--threads", "1"]
    kept = [*solve, "--checkpoint", tmp_path]
    stopped = cluster(tmp_path, tmp_path / "L-label-3.*.tier", kept)
    for process, (status, _, err) in enumerate(stopped):
        assert status == 4, err
        assert f"process {1 - process} (10.0.0.{2 - process}:2101) has died, or cannot be" in err
    first, second = cluster(tmp_path, "none", kept)
    alone = subprocess.check_output([sys.executable, "-m", "upstar", *solve], text=True)
    assert (first[:2], second[:2]) == ([0, alone], [0, ""])
    assert "steps came from" in first[2]
