"""Living with the interpreter: copies, the GIL, signals, threads, forks and exit."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pointmill
import pytest
from samples import run_script

# Zero pages cost no memory, and mapping them all takes minutes.
ENDLESS = """
    import mmap, os, signal, sys, threading, pointmill
    elements = mmap.mmap(-1, 96 << 23, flags=mmap.MAP_PRIVATE)
    def endless(**options):
        pointmill.map(elements, "bls12-381-g2", backend="scalar", **options)
"""


def test_a_buffer_is_not_copied():
    growth = run_script("""
        import resource, numpy, pointmill
        def peak():
            return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss << 10
        points = numpy.zeros((1 << 20, 96), numpy.uint8)
        points[:, 0] = 0x40
        before = peak()
        pointmill.msm(points, points.ravel()[: 32 << 20], no_validate=True, memory_limit="16M")
        print((peak() - before) / points.nbytes)
    """)
    assert float(growth) < 0.3


def test_a_buffer_is_locked_during_the_call_and_released_after():
    points = bytearray(pointmill.generate(64))
    with pytest.raises(BufferError):
        pointmill.validate(points, on_progress=lambda *_: points.clear())
    points.clear()


@pytest.mark.parametrize("threads", [1, 2])
def test_another_thread_runs_and_ctrl_c_stops_the_call(threads):
    # With this interval, the main thread gives up the GIL only where the extension does.
    printed = run_script(f"""{ENDLESS}
    sys.setswitchinterval(1000)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    begun = threading.Event()
    def interrupt():
        begun.wait()
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=interrupt).start()
    try:
        begun.set()
        endless(threads={threads})
    except KeyboardInterrupt:
        print(pointmill.validate(pointmill.generate(3), backend="scalar", threads={threads}).count)
    """)
    assert printed == "3"


def test_progress_comes_on_the_calling_thread():
    calls = []

    def note(done, total):
        calls.append((done, total, threading.get_ident()))

    pointmill.generators(500, "TEST", on_progress=note)
    assert calls == sorted(calls)
    assert calls[-1] == (500, 500, threading.get_ident())


def test_threads_share_an_engine():
    bases = pointmill.Bases(pointmill.generate(64))
    batches = [pointmill.generate_scalars(64, seed=seed) for seed in range(32)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(bases.msm, batches)) == [bases.msm(each) for each in batches]


def test_the_child_of_a_fork_gets_its_own_engine():
    printed = run_script("""
        import os, sys, warnings, pointmill
        warnings.simplefilter("ignore", DeprecationWarning)
        points = pointmill.generators(2000, "TEST", threads=2)
        bases = pointmill.Bases(points, threads=2)
        if os.fork() == 0:
            print(pointmill.generators(2000, "TEST", threads=2) == points)
            try:
                bases.msm(bytes(32 * 2000))
            except ValueError as error:
                print(error)
            sys.exit()
        print(os.wait()[1])
    """)
    assert printed.splitlines() == ["True", "bases serve only the process that prepared them", "0"]


@pytest.mark.parametrize("options", ["", "on_progress=lambda *_: None"])
def test_exit_with_a_daemon_thread_at_work(options):
    printed = run_script(f"""
        import threading, time, pointmill
        begun = threading.Event()
        def work():
            while True:
                pointmill.generators(4, "TEST", {options})
                begun.set()
        class SlowExit:
            def __del__(self, sleep=time.sleep):
                sleep(0.2)
        time.slow_exit = SlowExit()
        threading.Thread(target=work, daemon=True).start()
        print(begun.wait())
    """)
    assert printed == "True"
