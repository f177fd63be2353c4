# Beside the robot:  NAO_IP=HOST docker compose -f docker/compose.yaml run --rm focal
# On the Pi:         docker compose -f docker/compose.yaml up -d hand-camera
services:
  focal:
    profiles: [computer]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [ros2, launch, focal_bringup, pepper.launch.py, "nao_ip:=${NAO_IP:-}"]
    environment: [FOCAL_NAO_PASSWORD, ROS_DOMAIN_ID]
    network_mode: host
    ipc: host
    stdin_open: true
    tty: true
    # On SIGINT, ros2 launch lets the nodes halt the robot and restore its state.
    stop_signal: SIGINT
    stop_grace_period: 20s
    volumes:
      - memory:/root/.local/share/focal

  hand-camera:
    profiles: [pi]
    build:
      context: ..
      dockerfile: docker/hand_camera.Dockerfile
    environment: [ROS_DOMAIN_ID]
    network_mode: host
    # libcamera opens a set of devices that differs from one Pi to the next.
    privileged: true
    volumes:
      - /run/udev:/run/udev:ro
    restart: unless-stopped

volumes:
  memory:
