"""The Ray that starts when there is no address, seen from a fresh process."""

import json

import pointmill
from samples import run_script


def test_it_starts_on_loopback_with_no_dashboard(tmp_path):
    path = tmp_path / "points"
    path.write_bytes(pointmill.generate(100, bad=2))
    printed = run_script(f"""
        import json, os, socket, warnings, psutil, ray, pointmill
        warnings.simplefilter("ignore", FutureWarning)
        report = pointmill.distributed.validate_file({str(path)!r})
        assert report == pointmill.validate_file({str(path)!r})
        assert "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER" not in os.environ
        hosts, programs = {{node["NodeManagerAddress"] for node in ray.nodes()}}, []
        for process in [psutil.Process(), *psutil.Process().children(recursive=True)]:
            try:
                programs += map(os.path.basename, process.cmdline())
                for each in process.net_connections():
                    hosts |= {{end.ip for end in (each.laddr, each.raddr) if end}}
            except psutil.NoSuchProcess:
                pass
        other = socket.create_server(("127.0.0.1", 0))
        try:
            address = "%s:%d" % other.getsockname()
            pointmill.distributed.validate_file({str(path)!r}, address=address)
        except ValueError as error:
            print(json.dumps([list(hosts), programs, str(error)]))
    """)
    hosts, programs, refusal = json.loads(printed.splitlines()[-1])
    assert set(hosts) <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    assert "raylet" in programs
    assert "dashboard.py" not in programs
    assert "connected to another Ray cluster" in refusal


def test_without_ray_the_error_says_what_to_install(tmp_path):
    path = tmp_path / "points"
    path.write_bytes(pointmill.generate(1))
    printed = run_script(f"""
        import sys
        sys.modules["ray"] = None
        import pointmill
        try:
            pointmill.distributed.validate_file({str(path)!r})
        except ImportError as error:
            print(error)
    """)
    assert 'pip install ".[ray]"' in printed
