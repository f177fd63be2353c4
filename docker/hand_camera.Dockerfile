# The hand camera, for a Raspberry Pi with a 64-bit system.
FROM ros:jazzy-ros-core

# ROS's repository keeps only the latest version of each package, so none can be pinned.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends ros-jazzy-camera-ros \
    && rm -rf /var/lib/apt/lists/*

COPY docker/wifi.xml /etc/focal/wifi.xml
ENV FASTRTPS_DEFAULT_PROFILES_FILE=/etc/focal/wifi.xml

# Without the sensor mode, 640x480 is a crop of the middle of the sensor.
CMD ["ros2", "run", "camera_ros", "camera_node", "--ros-args", "-r", "__node:=hand_camera", \
     "-p", "width:=640", "-p", "height:=480", "-p", "sensor_mode:=1640:1232", \
     "-p", "format:=RGB888", "-p", "jpeg_quality:=85", \
     "-p", "FrameDurationLimits:=[100000,100000]"]
