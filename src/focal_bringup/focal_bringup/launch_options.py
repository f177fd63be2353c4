"""The arguments that every launch file takes, beside the options of its graph."""

from dataclasses import dataclass

from focal_core.settings import setting


@dataclass(frozen=True)
class LaunchOptions:
    namespace: str = setting("", "The namespace of every node, and so of all their topics")
    params_file: str = setting("", "A YAML file of parameters; arguments win over it")
    use_sim_time: bool = setting(False, "Whether the nodes take their time from /clock")
    log_level: str = setting(
        "info", "The least that is logged", choices=("debug", "info", "warn", "error", "fatal")
    )
