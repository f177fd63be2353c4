import json
import os
import signal
import sys
from pathlib import Path

from support.ros import eventually

from focal_bringup.node_spec import Graph, NodeSpec
from focal_bringup.ros.supervisor import started
from pepper_capture.settings import PASSWORD_VARIABLE

DRIVER = f"""#!{sys.executable}
import json, os, sys, time
file = sys.argv[sys.argv.index("--params-file") + 1]
seen = dict(pid=os.getpid(), argv=sys.argv, mode=os.stat(file).st_mode, file=open(file).read())
json.dump(seen, open(sys.argv[0] + ".part", "w"))
os.rename(sys.argv[0] + ".part", sys.argv[0] + ".json")
time.sleep(600)
"""


def test_the_driver_gets_its_password_in_a_private_file_and_ends_with_us(tmp_path, capfd):
    index = tmp_path / "share/ament_index/resource_index/packages"
    program = tmp_path / "lib/naoqi_driver/naoqi_driver_node"
    for folder in (index, program.parent):
        folder.mkdir(parents=True)
    (index / "naoqi_driver").touch()
    program.write_text(DRIVER)
    program.chmod(0o755)
    password = 'no: "yes" #é'
    variables = {
        "AMENT_PREFIX_PATH": f"{tmp_path}:{os.environ['AMENT_PREFIX_PATH']}",
        PASSWORD_VARIABLE: password,
    }
    spec = NodeSpec("pepper_capture", "driver_starter", {"nao_ip": "127.0.0.1"})
    with started(Graph([spec], variables)) as (starter,):
        eventually(program.with_suffix(".json").exists)
        seen = json.loads(program.with_suffix(".json").read_text())
        starter.send_signal(signal.SIGTERM)
        assert starter.wait(20) == 0
    parameters = json.loads(seen["file"])["/**"]["ros__parameters"]
    assert (parameters["password"], parameters["nao_ip"]) == (password, "127.0.0.1")
    assert seen["mode"] & 0o077 == 0 and not Path(f"/proc/{seen['pid']}").exists()
    assert "yes" not in str(seen["argv"]) + "".join(capfd.readouterr())
