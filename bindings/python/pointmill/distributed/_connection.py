"""Joins a Ray cluster, or starts a private one on this machine."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

_lock = threading.Lock()
_joined: dict[str, str] = {}  # By a cluster's own address, what the caller named it.


def import_ray() -> Any:
    try:
        import ray
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            'pointmill.distributed needs Ray: in pointmill\'s folder, run pip install ".[ray]"',
            name="ray",
        ) from error
    return ray


@contextmanager
def on_loopback() -> Iterator[dict[str, Any]]:
    """Keeps Ray nodes that start within this from the network. Yields arguments for the head.

    Left alone, Ray finds its address by opening a socket towards a public DNS server, and listens
    there. Its dashboard process asks three clouds' metadata services where it is, even with the
    dashboard and usage statistics switched off. No setting stops that, so it is not started.
    """
    import_ray()
    from ray._private import node, ray_constants

    settings = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
    with (
        mock.patch.dict(os.environ, settings),
        mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False),  # Read at Ray's import.
        mock.patch.object(node.Node, "start_api_server", lambda *_, **__: None),
    ):
        yield {
            "include_dashboard": False,
            "resources": {"TPU": 0},  # Ray would ask a metadata service about one that it finds.
            "_system_config": {"enable_metrics_collection": False},
        }


def connect(address: str | None) -> Any:
    """Returns the `ray` module, connected. A connection that exists is kept."""
    ray = import_ray()
    with _lock:
        if ray.is_initialized():
            if address not in (None, "auto", *_known_addresses(ray)):
                raise ValueError(
                    f"cannot join {address}: this process is connected to another Ray cluster; "
                    "call ray.shutdown() first"
                )
            return ray
        address = address or os.environ.get("RAY_ADDRESS") or "local"
        if address == "local":
            with on_loopback() as arguments:
                ray.init("local", configure_logging=False, **arguments)
        else:
            ray.init(address, configure_logging=False)
        _joined[ray.get_runtime_context().gcs_address] = address
    return ray


def _known_addresses(ray: Any) -> tuple[str, str | None]:
    own = ray.get_runtime_context().gcs_address
    return own, _joined.get(own)
