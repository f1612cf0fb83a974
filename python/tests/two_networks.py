"""Runs the two processes of a cluster in network namespaces of their own, and is their link.

Usage: DELAY CUT HOSTS ARGUMENT..., as root of a user namespace. Each packet is held for DELAY
seconds. The link is cut once some file matches the pattern CUT. It prints each process's status,
output and errors as JSON.
"""

import collections
import ctypes
import fcntl
import glob
import json
import os
import select
import struct
import subprocess
import sys
import tempfile
import time

NEW_NETWORK, SET_INTERFACE, BARE_TUNNEL = 0x40000000, 0x400454CA, 0x1001


def start(process, hosts, arguments):
    if ctypes.CDLL(None, use_errno=True).unshare(NEW_NETWORK):
        raise OSError(ctypes.get_errno(), "cannot make a network namespace")
    link = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(link, SET_INTERFACE, struct.pack("16sH22x", b"link0", BARE_TUNNEL))
    subprocess.run(["ip", "address", "add", f"10.0.0.{process + 1}/24", "dev", "link0"], check=True)
    subprocess.run(["ip", "link", "set", "link0", "mtu", "60000", "up"], check=True)
    streams = [tempfile.TemporaryFile("w+") for _ in range(2)]  # noqa: SIM115
    command = [sys.executable, "-m", "upstar", *arguments, "--hosts", hosts, f"--process={process}"]
    return link, subprocess.Popen(command, stdout=streams[0], stderr=streams[1]), streams


def main(delay, cut, hosts, *arguments):
    with open(hosts, "w") as file:
        file.write("10.0.0.1:2101\n10.0.0.2:2101\n")
    links, children, streams = zip(*(start(it, hosts, arguments) for it in (0, 1)), strict=True)
    held, is_cut = collections.deque(), False
    while any(child.poll() is None for child in children):
        wait = max(0, held[0][0] - time.monotonic()) if held else 0.05
        for link in select.select(links, [], [], wait)[0]:
            other = links[1 - links.index(link)]
            held.append((time.monotonic() + float(delay), other, os.read(link, 1 << 16)))
        is_cut = is_cut or bool(glob.glob(cut))
        while held and held[0][0] <= time.monotonic():
            _, link, packet = held.popleft()
            if not is_cut:
                os.write(link, packet)
    texts = [[(stream.seek(0), stream.read())[1] for stream in own] for own in streams]
    print(json.dumps([[it.returncode, *own] for it, own in zip(children, texts, strict=True)]))


if __name__ == "__main__":
    main(*sys.argv[1:])
