"""The pool on a stand-in for Ray, whose GPUs other jobs hold for ever."""

from types import SimpleNamespace

import pytest
from pointmill import DeviceError
from pointmill.distributed import _pool

NODES = [{"NodeID": "node", "Alive": True, "Resources": {"CPU": 6.0, "GPU": 2.0}}]


class BusyRay:
    """A call is a function, which never becomes ready if its actor asked for a GPU."""

    util = SimpleNamespace(
        scheduling_strategies=SimpleNamespace(NodeAffinitySchedulingStrategy=lambda *_: None)
    )

    def __init__(self):
        self.actors = []
        self.blocked = set()

    def remote(self, kind):
        def options(num_gpus, **_):
            return SimpleNamespace(remote=lambda: self.start_actor(kind(), num_gpus))

        return SimpleNamespace(options=options)

    def start_actor(self, worker, gpus):
        def method(function):
            def remote(*arguments):
                def call():
                    return function(*arguments)

                if gpus:
                    self.blocked.add(call)
                return call

            return SimpleNamespace(remote=remote)

        self.actors.append(SimpleNamespace(start=method(worker.start), run=method(worker.run)))
        return self.actors[-1]

    def wait(self, calls, num_returns, timeout=None):
        ready = [call for call in calls if call not in self.blocked][:num_returns]
        assert ready or timeout is not None, "this would wait for ever"
        return ready, None

    def get(self, call):
        return call()

    def kill(self, actor):
        self.actors.remove(actor)


def run(ray, spare):
    def work(threads):
        return threads, _pool.os.environ["CUDA_VISIBLE_DEVICES"]

    with _pool.Pool(ray, _pool.find_slots(NODES, use_gpus=True), spare) as pool:
        return [result for _, result in pool.run(_pool.Task(work, i, 1) for i in range(3))]


def test_the_processors_stand_in_for_busy_gpus(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0,1")
    ray = BusyRay()
    with pytest.warns(RuntimeWarning, match="hold every GPU"):
        assert run(ray, _pool.find_spare_slots(NODES)) == [(6, "")] * 3
    assert not ray.actors


def test_without_spare_slots_the_job_fails_with_the_reason():
    ray = BusyRay()
    with pytest.raises(DeviceError, match="in 120 s: other Ray jobs hold every GPU"):
        run(ray, [])
    assert not ray.actors
