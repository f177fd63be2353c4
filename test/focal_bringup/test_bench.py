import json

from support.commands import focal, refusal


def test_every_interface_is_timed_in_both_profiles():
    done = focal("bench", "--json", "--lessons", 20, "--no-large")
    assert done.returncode == 0, done.stderr
    results = json.loads(done.stdout)
    assert {"round", "update", "embed", "cli_help", "page_open", "ros_live", "replay"} <= {*results}
    assert all(row.keys() == {"paper_ms", "default_ms"} for row in results.values())
    assert "use python, commands" in refusal("bench", "--only", "pyhton")
