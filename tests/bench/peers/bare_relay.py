"""Copies lines between a client and the server that its arguments start, and reads none of them."""

import subprocess
import sys
import threading


def copy(source, target):
    with target:
        for line in source:
            target.write(line)
            target.flush()


if __name__ == "__main__":
    with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        threading.Thread(target=copy, args=(sys.stdin.buffer, server.stdin)).start()
        copy(server.stdout, sys.stdout.buffer)
