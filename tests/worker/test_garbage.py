import subprocess
import sys

IDLE = """
import gc, threading, weakref
from worker import garbage

class Cycle:
    pass

gc.set_threshold(10**9)
garbage._SECONDS = 0.01
garbage.collect_regularly()
for _ in range(3):
    freed, cycle = threading.Event(), Cycle()
    cycle.itself = cycle
    weakref.finalize(cycle, freed.set)
    del cycle
    freed.wait()
    print("freed")
"""


def test_an_idle_process_frees_its_cycles_and_still_exits():
    assert subprocess.check_output([sys.executable, "-c", IDLE], text=True) == "freed\n" * 3
