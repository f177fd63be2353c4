"""Running a network: in torch as it stands, or compiled by OpenVINO."""
