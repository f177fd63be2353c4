# Focal and naoqi_driver, for the computer beside the robot.
FROM ros:jazzy-ros-base
SHELL ["/bin/bash", "-o", "pipefail", "-c"]

# ROS's repository keeps only the latest version of each package, so none can be pinned.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends \
      alsa-utils espeak-ng libboost-all-dev python3-opencv python3-scipy python3-venv \
      ros-jazzy-coal ros-jazzy-cv-bridge ros-jazzy-diagnostic-updater ros-jazzy-image-transport \
      ros-jazzy-kdl-parser ros-jazzy-naoqi-bridge-msgs ros-jazzy-naoqi-libqi \
      ros-jazzy-naoqi-libqicore ros-jazzy-pinocchio ros-jazzy-robot-state-publisher \
      ros-jazzy-tf2-geometry-msgs ros-jazzy-vision-msgs \
    && rm -rf /var/lib/apt/lists/*

# ROS's own Python packages are built against NumPy 1.
COPY requirements.txt /opt/focal/
# hadolint ignore=DL3013
RUN python3 -m venv --system-site-packages /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir -r /opt/focal/requirements.txt "numpy<2"
ENV PATH=/opt/venv/bin:$PATH

# The driver is not released for Jazzy.
WORKDIR /opt/focal
ADD https://github.com/ros-naoqi/naoqi_driver2.git#10c4ca969642ff8298495f8116ab880890624acd driver
COPY launch launch
COPY src src
# hadolint ignore=SC1091
RUN . /opt/ros/jazzy/setup.bash \
    && python -m colcon build --base-paths driver src --cmake-args -DBUILD_TESTING=OFF \
    && . install/setup.bash \
    && focal models download dinov2 resnet18 retinanet \
    && rm -rf build log

ENTRYPOINT ["/bin/bash", "-c", "source /opt/focal/install/setup.bash && exec \"$@\"", "--"]
CMD ["focal", "--help"]
