<?xml version="1.0"?>
<package format="3">
  <name>focal_eval</name>
  <version>0.1.0</version>
  <description>Data sets, baselines and the FoCAL protocol.</description>
  <maintainer email="maintainers@users.noreply.focal.example">Focal maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>focal_core</exec_depend>
  <exec_depend>focal_interfaces</exec_depend>
  <exec_depend>focal_learner</exec_depend>
  <exec_depend>focal_perception</exec_depend>
  <exec_depend>nav_msgs</exec_depend>
  <exec_depend>python3-jinja2</exec_depend>
  <exec_depend>python3-joblib</exec_depend>
  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-torch</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <!-- rosdep has no key for: distributed, mcap, rosbags. See docs/install.md. -->

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
